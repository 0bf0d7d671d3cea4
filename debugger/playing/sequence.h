// An animation saved as one file for each frame.
#pragma once

#include "debugger/session.h"

namespace reticle {

// "out/wave.png" and 7 give "out/wave0007.png".
std::string sequenceFile(const std::string& path, uint32_t index);

// The session's frame and those that follow it, numbered from 0. The session is left after the last, so that
// another call would go on from there. `progress` is looked at between frames.
void saveSequence(Session& session, const std::string& path, uint32_t count, Progress& progress);

} // namespace reticle
