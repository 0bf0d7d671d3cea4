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
    EmulatorOptions emulation;
    // A copy of the frame in which each shader of that command has a source.
    std::function<Frame(size_t command)> withSources;
};

PixelHistory historyOf(const HistorySource& source, ImagePixel pixel, size_t commandCount);

} // namespace reticle
