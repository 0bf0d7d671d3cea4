// Invocations that run together: a workgroup, or any lanes that share nothing. Invocation n is lane n % 64
// of batch n / 64. In a fragment shader each four lanes are a quad, in the order (0,0) (1,0) (0,1) (1,1).
//
// A Group is plain data, so a copy is a checkpoint. Making one costs far more than starting it again.
#pragma once

#include "base/progress.h"
#include "interpreter/program/program.h"
#include "interpreter/run/bindings.h"
#include "interpreter/run/lanes.h"

namespace reticle {

constexpr uint64_t defaultMaxSteps = 50'000'000;

class Batch {
public:
    // The slot's word in each lane, with room for a whole number of vectors.
    uint32_t* row(Slot slot);
    const uint32_t* row(Slot slot) const;

    // Goes to the start of the shader. Helpers, which are among `lanes`, run but write no memory. Inputs may
    // be filled before or after, and a run leaves them as they are.
    void start(LaneMask lanes, LaneMask helpers = 0);
    // The lanes that were discarded or demoted since the start.
    LaneMask discarded() const;
    // How many times the batch has gone round a loop since the start. No lane has made more passes.
    uint64_t loopPasses() const;
};

class Group {
public:
    // The program and the bindings must outlive the group, and uniform data must not change under it.
    Group(const Program& program, const Bindings& bindings, uint32_t invocations);

    std::span<Batch> batches();

    // Clears shared memory and starts the first `invocations` lanes, with no helpers. A fragment stage calls
    // Batch::start instead.
    void start(uint32_t invocations);

    // Runs every batch to its end. Fails with "cancelled", or with "step-limit" and the loop's file and line.
    void run(uint64_t maxSteps, const Progress& progress);
};

} // namespace reticle
