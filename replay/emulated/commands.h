// Takes each command of a frame to the part of the emulator that runs it.
#pragma once

#include "frame/shader_work.h"
#include "replay/emulated/draw/draw.h"

namespace reticle::emulated {

// Fails with "no-such-invocation" when the command is not a draw.
DrawInPass drawAt(const Frame& frame, size_t command);

// Loads and lowers what the first `count` commands need, and refuses what the emulator lacks.
void prepareCommands(Machine& machine, size_t count);
void runCommands(Machine& machine, size_t count);

} // namespace reticle::emulated
