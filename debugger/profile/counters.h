// The emulator's counters for one command, and their sums over a pass.
#pragma once

#include "debugger/counting/frame_counter.h"
#include "replay/replay.h"

namespace reticle {

std::vector<Counter> countersOf(const CommandTally& command, bool isDraw);
// Leaves out what makes no sense as a sum, such as registers and percentages.
void addUp(std::vector<Counter>& sums, const std::vector<Counter>& counters);
// Adds overdraw, helper waste and divergence, where their parts are there.
void addRatios(std::vector<Counter>& counters);
// Adds it, or replaces its value.
void setCounter(std::vector<Counter>& counters, const Counter& counter);

} // namespace reticle
