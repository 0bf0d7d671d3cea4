// How a run of vertices joins into primitives.
#pragma once

#include "frame/pipeline.h"

namespace reticle::emulated {

struct Joining {
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    uint32_t patchVertices = 0;
    bool keepsAdjacent = false; // Only a geometry shader sees adjacent vertices.
    bool lastProvokes = false;
};

Joining joiningOf(const Pipeline& pipeline);
uint32_t verticesOfPrimitive(const Joining& joining);
// Vulkan's "Primitive Topologies", for the places from `first` up to a restart or the end. The provoking
// vertex comes first in each primitive, or else last.
void joinPlaces(const Joining& joining, uint32_t first, uint32_t end, std::vector<uint32_t>& joined);

} // namespace reticle::emulated
