// Everything that happened to one pixel. Each draw is run on the emulator, from the resources that the chosen
// back end left before it.
#pragma once

#include "debugger/resources/pixel_writers.h"
#include "debugger/resources/replayer.h"
#include "debugger/tree/frame_tree.h"

namespace reticle {

struct HistorySource {
    const Frame& frame;
    const FrameTree& tree;
    Replayer& replayer;
    Backend backend;
    Progress& progress;
};

PixelHistory historyOf(const HistorySource& source, ImagePixel pixel, size_t commandCount);

} // namespace reticle
