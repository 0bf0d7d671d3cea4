#include "replay/emulated/draw/topology.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

// Each primitive takes `span` places in a row, and starts `step` after the one before it.
struct Stride {
    uint32_t span = 0;
    uint32_t step = 0;
    bool hasAdjacent = false;
};

Stride strideOf(const Joining& joining) {
    switch (joining.topology) {
    case VK_PRIMITIVE_TOPOLOGY_POINT_LIST: return {1, 1};
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST: return {2, 2};
    case VK_PRIMITIVE_TOPOLOGY_LINE_STRIP: return {2, 1};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST: return {3, 3};
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY: return {4, 4, true};
    case VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY: return {4, 1, true};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY: return {6, 6, true};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY: return {6, 2, true};
    case VK_PRIMITIVE_TOPOLOGY_PATCH_LIST: return {joining.patchVertices, joining.patchVertices};
    default: return {3, 1};
    }
}

// The strips and the fan, whose triangles do not take their places in order. `at` is the triangle's first.
void reorderTriangle(const Joining& joining, uint32_t first, uint32_t at, uint32_t end, uint32_t* places) {
    const auto order = [&](std::initializer_list<uint32_t> withFirstProvoking, bool turns) {
        uint32_t* const past = std::copy(withFirstProvoking.begin(), withFirstProvoking.end(), places);
        if (turns && joining.lastProvokes)
            std::rotate(places, past - withFirstProvoking.size() / 3, past);
    };
    if (joining.topology == VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN) {
        order({at + 1, at + 2, first}, true);
    } else if (joining.topology == VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP && (at - first) % 2 != 0) {
        order({at, at + 2, at + 1}, true);
    } else if (joining.topology == VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY) {
        const uint32_t behind = at == first ? at + 1 : at - 2;
        const uint32_t ahead = at + 8 > end ? at + 5 : at + 6;
        if ((at - first) % 4 == 0)
            order({at, behind, at + 2, ahead, at + 4, at + 3}, false);
        else
            order({at, at + 3, at + 4, ahead, at + 2, behind}, true);
    }
}

} // namespace

Joining joiningOf(const Pipeline& pipeline) {
    return {pipeline.vertexInput.topology, pipeline.vertexInput.patchControlPoints,
            pipeline.find(VK_SHADER_STAGE_GEOMETRY_BIT) != nullptr, pipeline.raster.lastVertexProvokes};
}

uint32_t verticesOfPrimitive(const Joining& joining) {
    const Stride stride = strideOf(joining);
    return stride.hasAdjacent && !joining.keepsAdjacent ? stride.span / 2 : stride.span;
}

void joinPlaces(const Joining& joining, uint32_t first, uint32_t end, std::vector<uint32_t>& joined) {
    const Stride stride = strideOf(joining);
    for (uint32_t at = first; uint64_t{at} + stride.span <= end; at += stride.step) {
        for (uint32_t place = at; place < at + stride.span; ++place)
            joined.push_back(place);
        uint32_t* const places = &joined[joined.size() - stride.span];
        reorderTriangle(joining, first, at, end, places);
        if (!stride.hasAdjacent || joining.keepsAdjacent)
            continue;
        for (size_t corner = 0; corner < stride.span / 2; ++corner)
            places[corner] = places[stride.span == 4 ? corner + 1 : 2 * corner];
        joined.resize(joined.size() - stride.span / 2);
    }
}

} // namespace reticle::emulated
