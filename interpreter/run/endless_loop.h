// Proves that a loop can never end, long before the step limit would say that it may not.
//
// Some slots decide whether a lane leaves a loop. If a pass leaves them as it found them, so will every
// later one.
#pragma once

#include "interpreter/run/batch.h"

namespace reticle {

// The slots whose values at the start of a pass decide all of a lane's later exits. Absent when something
// else has a say, such as another lane or memory that may be written.
std::optional<std::vector<Slot>> decidingSlots(const Program& program, const Loop& loop);

struct LoopVerdict {
    bool isEndless = false;
    bool metBarrier = false; // The batch's turn is over.
};

// Runs the batch on for a few passes of a loop that it is in. It gives up after `patience` passes of any
// loop.
LoopVerdict watchLoop(const Program& program, Handle<Loop> loop, Batch& batch, std::span<std::byte> shared,
                      uint64_t patience, const Progress& progress);

} // namespace reticle
