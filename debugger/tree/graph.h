// Which passes depend on which, from the order in which they read and write resources.
#pragma once

#include "debugger/tree/frame_tree.h"
#include "replay/emulated/emulated_replay.h"

namespace reticle {

FrameGraph graphOf(const Frame& frame, const FrameTree& tree, EmulatedReplay& emulator);

} // namespace reticle
