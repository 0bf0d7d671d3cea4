// A batch runs up to 64 invocations at once, one in each lane.
#pragma once

#include <bit>
#include <cstdint>

namespace reticle {

constexpr uint32_t maxLanes = 64;
// Kernels work on this many lanes at a time, so a batch's width is a multiple of it.
constexpr uint32_t vectorLanes = 8;

// Bit n stands for lane n.
using LaneMask = uint64_t;

constexpr LaneMask laneBit(uint32_t lane) {
    return LaneMask{1} << lane;
}

constexpr LaneMask firstLanes(uint32_t count) {
    return count >= maxLanes ? ~LaneMask{0} : laneBit(count) - 1;
}

template <class Visit>
void forEachLane(LaneMask lanes, Visit&& visit) {
    for (; lanes != 0; lanes &= lanes - 1)
        visit(static_cast<uint32_t>(std::countr_zero(lanes)));
}

} // namespace reticle
