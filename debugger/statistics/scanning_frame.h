// A copy of a frame that looks at each target right after its command, so that one replay finds a NaN even if
// the next command overwrites it. A render pass is interrupted for that.
#pragma once

#include "debugger/statistics/scan_shaders.h"
#include "debugger/statistics/scan_targets.h"

namespace reticle {

struct ScanningFrame {
    // One for each ScanTally. A long range of a buffer has several.
    struct Look {
        const ScanTarget* target = nullptr;
        uint64_t firstByte = 0; // Of the buffer, at place 0.
    };
    Frame frame; // It ends after the last target.
    ResourceId tallies;
    std::vector<Look> looks;
};

// By sampler type, and "" for buffers.
using ScanShaders = std::map<std::string, Shader>;

ScanningFrame scanningFrameOf(const Frame& frame, std::span<const ScanTarget> targets, ScanShaders& shaders);

} // namespace reticle
