// Where each command of a frame could put a NaN or an infinity.
#pragma once

#include "debugger/statistics/number_series.h"

namespace reticle {

// One mip level of an image, or the floats in a range of a buffer.
struct ScanTarget {
    size_t command = 0;
    ResourceId resource;
    uint32_t level = 0;
    VkFormat format = VK_FORMAT_UNDEFINED; // Of an image's view.
    TypedRange range;
};

struct ScanTargets {
    std::vector<ScanTarget> all; // In the frame's order.
    std::set<ResourceId> untyped;
};

ScanTargets scanTargetsOf(const Frame& frame, EmulatedReplay& emulator, const Progress& progress);

} // namespace reticle
