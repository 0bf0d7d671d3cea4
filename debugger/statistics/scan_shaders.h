// The compute shaders that count what a command has newly made NaN or infinite. Binding 0 is the resource,
// binding 1 what it held before, and binding 2 the tallies.
#pragma once

#include "frame/frame.h"

namespace reticle {

// Of NaNs, then of infinities.
struct ScanTally {
    std::array<uint32_t, 2> counts;
    std::array<uint32_t, 2> firstInverted; // The least place with its bits inverted, so that zero is none.
};

// A place is ((layer * height + y) * width + x) * samples + sample. Binding 1 has a word for each, which the
// shader brings up to date.
struct ImageScanArguments {
    uint32_t tally = 0;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t samples = 1;
    uint32_t isBottomUp = 0;
};
constexpr uint32_t imageScanSide = 8;
Shader imageScanShader(const std::string& samplerType);

// A place is a byte of binding 0. Binding 3 lists the series of floats: how many, then for each its offset,
// its bytes, how many axes it has, and their strides and counts, the widest first.
struct BufferScanArguments {
    uint32_t tally = 0;
    uint32_t words = 0;
    uint32_t firstByte = 0; // What the offsets in the series call place 0.
    uint32_t list = 0;      // Where they start in binding 3.
    uint32_t widths = 0;    // The sum of the distinct sizes among them.
};
constexpr uint32_t bufferScanWords = 1024; // For each workgroup.
Shader bufferScanShader();

} // namespace reticle
