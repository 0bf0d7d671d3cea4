// Invocations that run together: a workgroup, or any lanes that share nothing. Invocation n is lane n % 64
// of batch n / 64. In a fragment shader each four lanes are a quad, in the order (0,0) (1,0) (0,1) (1,1).
//
// A Group is plain data, so a copy is a checkpoint. Making one costs far more than starting it again.
#pragma once

#include "interpreter/run/batch.h"

namespace reticle {

constexpr uint64_t defaultMaxSteps = 50'000'000;

class Group;

// Runs a started group to its end or to the step limit, by resuming it under observers of its own.
class GroupRunner {
public:
    virtual ~GroupRunner() = default;
    virtual RunStatus run(Group& group, const RunLimits& limits) = 0;
};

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

    // From now on, `run` goes through it.
    void setRunner(std::shared_ptr<GroupRunner> runner) { runner_ = std::move(runner); }
    GroupRunner* runner() const { return runner_.get(); }

    // Batches take turns, each running until it ends or meets a barrier. `observerFor` gives a batch's
    // observer by its number. A paused group goes on where it was.
    template <class ObserverFor>
    RunStatus resume(const ObserverFor& observerFor, const RunLimits& limits);

    // Call it before the first `resume`. At the start and after each barrier, this batch runs ahead of its
    // turn until it would touch memory that others can write. No result changes, and meanwhile that memory
    // is as the barrier left it.
    void giveHeadStart(size_t batch) { leader_ = batch; }

    // The batch that paused, or that reached the step limit.
    size_t turn() const { return turn_; }
    Diagnostic describeStepLimit(uint64_t maxSteps) const;

private:
    enum class HeadStart { Due, Over, MetBarrier };

    // Absent once the head start is over.
    template <class Observer>
    std::optional<RunStatus> runAhead(Observer observer, const RunLimits& limits);

    const Program* program_;
    std::shared_ptr<GroupRunner> runner_;
    std::vector<Batch> batches_;
    std::vector<std::byte> shared_;
    size_t turn_ = 0;
    bool anyAtBarrier_ = false;
    size_t leader_ = 0;
    HeadStart headStart_ = HeadStart::Due;
};

// Whether the order in which batches run can matter to it.
bool touchesCommonMemory(const Operation& operation);

template <class Observer>
std::optional<RunStatus> Group::runAhead(Observer observer, const RunLimits& limits) {
    struct UntilMemory : Observer {
        bool isAtMemory = false;
        bool pausesBefore(const Op& op) { return isAtMemory = touchesCommonMemory(op.operation); }
    } leading{std::move(observer)};
    turn_ = leader_;
    const RunStatus status = batches_[leader_].run(leading, shared_, limits);
    if (status == RunStatus::StepLimit || (status == RunStatus::Paused && !leading.isAtMemory))
        return status;
    anyAtBarrier_ = status == RunStatus::AtBarrier;
    headStart_ = anyAtBarrier_ ? HeadStart::MetBarrier : HeadStart::Over;
    turn_ = 0;
    return std::nullopt;
}

template <class ObserverFor>
RunStatus Group::resume(const ObserverFor& observerFor, const RunLimits& limits) {
    do {
        if (leader_ != 0 && headStart_ == HeadStart::Due)
            if (const std::optional<RunStatus> status = runAhead(observerFor(leader_), limits))
                return *status;
        for (; turn_ < batches_.size(); ++turn_) {
            if (turn_ == leader_ && headStart_ == HeadStart::MetBarrier)
                continue;
            auto observer = observerFor(turn_);
            const RunStatus status = batches_[turn_].run(observer, shared_, limits);
            if (status == RunStatus::Paused || status == RunStatus::StepLimit)
                return status;
            anyAtBarrier_ |= status == RunStatus::AtBarrier;
        }
        turn_ = 0;
        headStart_ = HeadStart::Due;
    } while (std::exchange(anyAtBarrier_, false));
    return RunStatus::Finished;
}

} // namespace reticle
