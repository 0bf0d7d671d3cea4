// How a tessellation level divides one edge of the domain. Places are fixed point numbers with 16 bits of
// fraction, so that an edge is divided alike from either end and neighbouring patches meet exactly.
#pragma once

#include <cstdint>
#include <vector>

namespace reticle::emulated {

enum class Spacing : uint8_t { Equal, FractionalEven, FractionalOdd };

constexpr uint32_t wholeEdge = 1 << 16;

// Vulkan's "Tessellator Spacing": within the spacing's range, and whole if that is Equal. NaN gives the
// least.
uint32_t clampedLevel(float level, Spacing spacing);

// The ends of the segments, from 0 to wholeEdge.
std::vector<uint32_t> subdivide(uint32_t level, Spacing spacing);

} // namespace reticle::emulated
