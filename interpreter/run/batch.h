// Up to 64 invocations that run in step. Its state is plain data, so a copy is a checkpoint.
#pragma once

#include "base/progress.h"
#include "interpreter/ops/kernels.h"

#include <new>
#include <utility>

namespace reticle {

// Keeps every vector within one cache line.
template <class T>
struct CacheAligned {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    CacheAligned() = default;
    template <class U>
    explicit CacheAligned(const CacheAligned<U>& /*other*/) {}

    T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
    void deallocate(T* memory, size_t /*count*/) { ::operator delete(memory, alignment); }
    bool operator==(const CacheAligned&) const = default;
};

enum class RunStatus { Finished, Paused, AtBarrier, StepLimit };

struct RunLimits {
    uint64_t maxSteps = 0;
    const Progress* progress = nullptr;
};

// An observer is told of each operation just before it runs, and returns true to pause just after it.
// One that has `pausesBefore` can also pause the batch ahead of an operation, and one that has
// `leaves` is told of each block once its operations have run.
struct NoObserver {
    bool operator()(const Op& /*op*/, const Lanes& /*lanes*/) const { return false; }
};

class Batch {
public:
    Batch(const Program& program, const Bindings& bindings, uint32_t laneCount);

    // The slot's word in each lane, with room for a whole number of vectors.
    uint32_t* row(Slot slot) { return registers_.data() + size_t{slot} * lanes_.width; }
    const uint32_t* row(Slot slot) const { return registers_.data() + size_t{slot} * lanes_.width; }
    uint32_t width() const { return lanes_.width; }

    // Goes to the start of the shader. Helpers, which are among `lanes`, run but write no memory. Inputs may
    // be filled before or after, and a run leaves them as they are.
    void start(LaneMask lanes, LaneMask helpers = 0);
    // Starts an expression's program, to look at the given lanes of another batch.
    void startBeside(const Batch& host, LaneMask lanes);

    template <class Observer>
    RunStatus run(Observer& observer, std::span<std::byte> shared, const RunLimits& limits);

    LaneMask active() const { return lanes_.active; }
    // Discarded lanes included.
    LaneMask helpers() const { return lanes_.helpers; }
    // The lanes that were discarded or demoted since the start.
    LaneMask discarded() const { return lanes_.discarded; }
    // How many times the batch has gone round a loop since the start. No lane has made more passes.
    uint64_t loopPasses() const { return allPasses_; }
    // How many passes of the loop are complete since it was entered.
    uint64_t passesOf(Handle<Loop> loop) const { return passes_[loop.index]; }

    // After RunStatus::StepLimit: the lane that reached it, and the loop to blame, if it is in one.
    uint32_t busiestLane() const;
    Handle<Loop> busiestLoop() const;

private:
    bool enterBlock();
    // Absent when the batch can go on.
    std::optional<RunStatus> leaveBlock(const RunLimits& limits);
    bool isOverLimit(const RunLimits& limits);

    std::vector<uint32_t, CacheAligned<uint32_t>> registers_;
    Lanes lanes_;
    std::vector<LaneMask> waiting_; // By block.
    std::vector<uint64_t> passes_;  // By loop.
    uint32_t block_ = 0;
    uint32_t op_ = 0;
    bool insideBlock_ = false;
    bool cameRound_ = false;
    uint64_t allPasses_ = 0;

    // Steps reach a lane's total in stages, so that a block costs one addition: they gather here while the
    // active lanes stay the same, then in `stepsSlot`, and are added up only when the limit could be near.
    uint32_t unassignedSteps_ = 0;
    uint64_t stepsSinceCheck_ = 0;
    uint64_t mostSteps_ = 0; // Of any lane, at the last check.
    std::vector<uint64_t> steps_;
};

template <class Observer>
RunStatus Batch::run(Observer& observer, std::span<std::byte> shared, const RunLimits& limits) {
    lanes_.registers = registers_.data();
    lanes_.shared = shared;
    const Program& program = *lanes_.program;
    const Op* const ops = program.ops.data();
    while (insideBlock_ || enterBlock()) {
        const Op* const end = ops + program.blocks[block_].endOp;
        for (const Op* op = ops + op_; op != end; ++op) {
            if constexpr (requires { observer.pausesBefore(*op); }) {
                if (observer.pausesBefore(*op)) {
                    op_ = op - ops;
                    return RunStatus::Paused;
                }
            }
            const bool pause = observer(*op, lanes_);
            op->kernel(*op, lanes_);
            if (pause) {
                op_ = op + 1 - ops;
                return RunStatus::Paused;
            }
        }
        if constexpr (requires { observer.leaves(block_, lanes_); })
            observer.leaves(block_, lanes_);
        if (const std::optional<RunStatus> status = leaveBlock(limits))
            return *status;
    }
    return isOverLimit(limits) ? RunStatus::StepLimit : RunStatus::Finished;
}

} // namespace reticle
