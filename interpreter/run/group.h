// Invocations that run together: a workgroup, or any lanes that share nothing. Invocation n is lane n % 64
// of batch n / 64. In a fragment shader each four lanes are a quad, in the order (0,0) (1,0) (0,1) (1,1).
//
// A Group is plain data, so a copy is a checkpoint. Making one costs far more than starting it again.
#pragma once

#include "interpreter/run/batch.h"

namespace reticle {

constexpr uint64_t defaultMaxSteps = 50'000'000;

class Group {
public:
    // The program and the bindings must outlive the group, and uniform data must not change under it.
    Group(const Program& program, const Bindings& bindings, uint32_t invocations);

    std::span<Batch> batches() { return batches_; }
    std::span<const Batch> batches() const { return batches_; }
    std::span<std::byte> shared() { return shared_; }

    // Clears shared memory and starts the first `invocations` lanes, with no helpers. A fragment stage calls
    // Batch::start instead.
    void start(uint32_t invocations);

    // Runs every batch to its end. Fails with "cancelled", or with "step-limit" and the loop's file and line.
    void run(uint64_t maxSteps, const Progress& progress);

    // Batches take turns, each running until it ends or meets a barrier. `observerFor` gives a batch's
    // observer by its number. A paused group goes on where it was.
    template <class ObserverFor>
    RunStatus resume(const ObserverFor& observerFor, const RunLimits& limits);

    // The batch that paused, or that reached the step limit.
    size_t turn() const { return turn_; }
    Diagnostic describeStepLimit(uint64_t maxSteps) const;

private:
    const Program* program_;
    std::vector<Batch> batches_;
    std::vector<std::byte> shared_;
    size_t turn_ = 0;
    bool anyAtBarrier_ = false;
};

template <class ObserverFor>
RunStatus Group::resume(const ObserverFor& observerFor, const RunLimits& limits) {
    do {
        for (; turn_ < batches_.size(); ++turn_) {
            auto observer = observerFor(turn_);
            const RunStatus status = batches_[turn_].run(observer, shared_, limits);
            if (status == RunStatus::Paused || status == RunStatus::StepLimit)
                return status;
            anyAtBarrier_ |= status == RunStatus::AtBarrier;
        }
        turn_ = 0;
    } while (std::exchange(anyAtBarrier_, false));
    return RunStatus::Finished;
}

} // namespace reticle
