// The geometry of a cube map: Vulkan's "Cube Map Face Selection" and "Cube Map Edge Handling".
#pragma once

#include "base/texel/float4.h"

#include <cstdint>

namespace reticle {

using Direction = Float4; // Its last element is 0.

uint32_t cubeFaceOf(Direction direction);
// s and t on the face, from 0 to 1.
Direction cubeFaceCoordinates(uint32_t face, Direction direction);
// How s and t change when the direction changes by `change`.
Direction cubeFaceDerivative(uint32_t face, Direction direction, Direction change);

struct CubeTexel {
    uint32_t face = 0;
    int32_t x = 0;
    int32_t y = 0;
};

// The texel of the adjacent face, for one that lies past exactly one edge of its own.
CubeTexel acrossCubeEdge(const CubeTexel& texel, int32_t size);

} // namespace reticle
