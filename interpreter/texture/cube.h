// The geometry of a cube map: Vulkan's "Cube Map Face Selection" and "Cube Map Edge Handling".
#pragma once

#include <array>
#include <cstdint>

namespace reticle {

using Direction = std::array<float, 3>;

uint32_t cubeFaceOf(const Direction& direction);
// s and t on the face, from 0 to 1.
Direction cubeFaceCoordinates(uint32_t face, const Direction& direction);
// How s and t change when the direction changes by `change`.
Direction cubeFaceDerivative(uint32_t face, const Direction& direction, const Direction& change);

struct CubeTexel {
    uint32_t face = 0;
    int32_t x = 0;
    int32_t y = 0;
};

// The texel of the adjacent face, for one that lies past exactly one edge of its own.
CubeTexel acrossCubeEdge(const CubeTexel& texel, int32_t size);

} // namespace reticle
