// A buffer that shaders reach only by address has no types. What they store to it tells where its floats are.
#pragma once

#include "debugger/resources/replayer.h"

namespace reticle {

// Runs the frame in the emulator. By each buffer's address, and then by word: whether a float was stored
// there.
std::map<uint64_t, std::vector<bool>> floatsStoredByAddress(const Frame& frame, Replayer& replayer);

} // namespace reticle
