#include "replay/emulated/stages/subdivision.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle::emulated {
namespace {

constexpr float maxTessellationLevel = 64;

uint64_t segmentLength(uint32_t segments) {
    return (wholeEdge + segments / 2) / segments;
}

// As the level grows, each half of the edge gains one point at a time, in the order of a ruler's marks: the
// middle, then the quarters from left to right, and so on. The next parts from the point that this gives.
uint32_t pointThatSplits(uint32_t segmentsInHalf) {
    return segmentsInHalf == 0 ? 0 : 2 * (segmentsInHalf - std::bit_floor(segmentsInHalf)) + 1;
}

} // namespace

uint32_t clampedLevel(float level, Spacing spacing) {
    const float least = spacing == Spacing::FractionalEven ? 2 : 1;
    const float most = maxTessellationLevel - (spacing == Spacing::FractionalOdd ? 1.0F : 0.0F);
    const float clamped = level > least ? std::min(level, most) : least;
    return static_cast<uint32_t>(
        std::nearbyint((spacing == Spacing::Equal ? std::ceil(clamped) : clamped) * wholeEdge));
}

// Vulkan leaves the short segments' places to the device. These are Direct3D's: a fractional level blends
// the even divisions of the whole levels below and above it.
std::vector<uint32_t> subdivide(uint32_t level, Spacing spacing) {
    const uint32_t odd = spacing == Spacing::Equal           ? level / wholeEdge % 2
                         : spacing == Spacing::FractionalOdd ? 1
                                                             : 0;
    const uint32_t half = (level + 1) / 2 + odd * wholeEdge / 2;
    const uint32_t blend = half % wholeEdge;
    const uint32_t coarse = half / wholeEdge * 2 - odd;
    const uint32_t fine = blend == 0 ? coarse : coarse + 2;
    const uint32_t split = blend == 0 ? fine : pointThatSplits(coarse / 2);

    std::vector<uint32_t> places(fine + 1, wholeEdge / 2);
    for (uint32_t point = 0; 2 * point < fine; ++point) {
        const uint64_t before = (point > split ? point - 1 : point) * segmentLength(coarse);
        const uint64_t after = point * segmentLength(fine);
        places[point] = (before * (wholeEdge - blend) + after * blend + wholeEdge / 2) / wholeEdge;
        places[fine - point] = wholeEdge - places[point];
    }
    return places;
}

} // namespace reticle::emulated
