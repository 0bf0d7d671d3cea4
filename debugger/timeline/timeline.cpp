#include "debugger/timeline/timeline.h"

#include "interpreter/run/printing.h"

#include <algorithm>
#include <utility>

namespace reticle {
namespace {

template <class T>
class ScopedValue {
public:
    ScopedValue(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { variable_ = old_; }

private:
    T& variable_;
    T old_;
};

} // namespace

// Tracks what is defined in every batch, and looks for stops in the picked one.
class Timeline::Observer {
public:
    Observer(Timeline& timeline, size_t batch, const Condition& condition, const AssignmentListener& listener)
        : timeline_(timeline), definedness_(timeline.now_.definedness[batch]), condition_(condition),
          listener_(listener), batch_(batch),
          picked_(batch == timeline.launch_.picked / maxLanes ? laneBit(timeline.lane()) : 0) {}

    bool operator()(const Op& op, const Lanes& lanes) {
        const Opcode opcode = op.operation.opcode;
        if (opcode < Opcode::Discard) {
            definedness_.observe(op, lanes, timeline_.now_.sharedState);
            return false;
        }
        if (picked_ == 0 && opcode == Opcode::Stop && timeline_.neighbourListener_ != nullptr)
            (*timeline_.neighbourListener_)(batch_, {op.operation.immediate});
        if ((lanes.active & picked_) == 0)
            return false;
        timeline_.now_.helpers = lanes.helpers;
        if (opcode == Opcode::Stop)
            return timeline_.arrive({op.operation.immediate}, condition_);
        if (opcode == Opcode::Produce && listener_)
            listener_(op);
        if (opcode == Opcode::Print && timeline_.printListener_ != nullptr)
            (*timeline_.printListener_)(formatPrint(op, lanes, timeline_.lane(), &definedness_));
        if (opcode == Opcode::Discard) {
            timeline_.now_.phase = Moment::Phase::Discarded;
            ++timeline_.now_.number;
        }
        return opcode == Opcode::Discard;
    }

private:
    Timeline& timeline_;
    Definedness& definedness_;
    const Condition& condition_;
    const AssignmentListener& listener_;
    size_t batch_;
    LaneMask picked_;
};

Timeline::Timeline(Launch launch, uint64_t maxSteps, const Progress& progress)
    : launch_(std::move(launch)), limits_{maxSteps, &progress}, now_{.group = std::move(*launch_.group),
                                                                     .sharedState =
                                                                         initialSharedState(program())} {
    launch_.bindings->listener = journal_.get();
    now_.group.giveHeadStart(launch_.picked / maxLanes);
    now_.definedness.assign(now_.group.batches().size(), Definedness(program()));

    // Copying a large state often would cost more than running again does.
    constexpr uint64_t checkpointBudget = 128 << 20;
    const uint64_t bytes =
        now_.group.batches().size() * program().slotCount * (4 * batch().width() + sizeof(SlotState)) +
        2 * now_.sharedState.size();
    checkpointInterval_ = std::bit_ceil(std::max<uint64_t>(4096, bytes / 256));
    mostCheckpoints_ = std::clamp<uint64_t>(checkpointBudget / bytes, 4, 256);

    forward([] { return true; });
    saveCheckpoint();
}

uint64_t Timeline::step() const {
    const bool isPastLast = now_.phase == Moment::Phase::Ended || now_.phase == Moment::Phase::Discarded;
    return isPastLast || now_.statements == 0 ? now_.statements : now_.statements - 1;
}

bool Timeline::arrive(Handle<StopSite> site, const Condition& condition) {
    now_.site = site;
    ++now_.number;
    if (!this->site().isWithinStatement) {
        now_.previousSite = std::exchange(now_.sourceSite, site);
        now_.statements += this->site().returnedFrom ? 0 : 1;
    }
    if (now_.statements > limits_.maxSteps || now_.limit) {
        now_.phase = Moment::Phase::AtLimit;
        return true;
    }
    conditionHeld_ = condition();
    return conditionHeld_ || (now_.number & (checkpointInterval_ - 1)) == 0;
}

bool Timeline::forward(const Condition& condition, const AssignmentListener& listener) {
    isIntact_ = false;
    conditionHeld_ = false;
    while (now_.phase == Moment::Phase::Running && !conditionHeld_) {
        const RunStatus status = now_.group.resume(
            [&](size_t batch) { return Observer(*this, batch, condition, listener); }, limits_);
        // When another lane reaches the limit, the picked one gets one more pass to come to a stop.
        const bool isOver = status == RunStatus::Finished || (status == RunStatus::StepLimit && now_.limit);
        if (!now_.limit && (status == RunStatus::StepLimit || now_.phase == Moment::Phase::AtLimit))
            now_.limit = now_.group.describeStepLimit(limits_.maxSteps);
        if (isOver) {
            now_.phase = now_.limit ? Moment::Phase::AtLimit : Moment::Phase::Ended;
            now_.hasLocals = false;
            ++now_.number;
        } else if (status == RunStatus::Paused && now_.phase == Moment::Phase::Running &&
                   (now_.number & (checkpointInterval_ - 1)) == 0) {
            saveCheckpoint();
        }
    }
    isIntact_ = true;
    return conditionHeld_;
}

bool Timeline::forwardWithNeighbours(const Condition& condition, const NeighbourListener& listener) {
    const ScopedValue listening(neighbourListener_, &listener);
    return forward(condition);
}

bool Timeline::forwardPrinting(const Condition& condition, const PrintListener& listener) {
    const ScopedValue listening(printListener_, &listener);
    return forward(condition);
}

void Timeline::lookFrom(uint32_t invocation, const std::function<void()>& look) {
    const ScopedValue viewing(viewed_, invocation);
    look();
}

bool Timeline::backward(const Condition& condition) {
    for (uint64_t end = now_.number; end > checkpoints_.begin()->first;) {
        restore(std::prev(checkpoints_.lower_bound(end))->second);
        const uint64_t start = now_.number;
        std::optional<uint64_t> found;
        const auto look = [&] {
            if (condition())
                found = now_.number;
            return now_.number + 1 == end;
        };
        if (!look())
            forward(look);
        if (found) {
            seekMoment(*found);
            return true;
        }
        end = start;
    }
    seekMoment(0);
    return false;
}

void Timeline::rewind(const std::function<bool(const Moment&)>& isEarlyEnough) {
    auto best = std::prev(checkpoints_.end());
    while (best != checkpoints_.begin() && !isEarlyEnough(best->second.moment))
        --best;
    if (!isIntact_ || !isEarlyEnough(now_) || now_.number < best->first)
        restore(best->second);
}

void Timeline::seekStep(uint64_t step) {
    rewind([&](const Moment& moment) { return moment.statements <= step; });
    if (now_.statements <= step)
        forward([&] { return now_.statements > step; });
}

void Timeline::seekMoment(uint64_t number) {
    rewind([&](const Moment& moment) { return moment.number <= number; });
    if (now_.number < number)
        forward([&] { return now_.number == number; });
}

void Timeline::returnTo(uint64_t number) {
    const Progress* const progress = std::exchange(limits_.progress, nullptr);
    seekMoment(number);
    limits_.progress = progress;
}

void Timeline::restore(const Checkpoint& checkpoint) {
    now_ = checkpoint.moment;
    journal_->restore(checkpoint.memory);
    isIntact_ = true;
}

void Timeline::saveCheckpoint() {
    if (checkpoints_.contains(now_.number))
        return;
    checkpoints_.emplace(now_.number, Checkpoint{now_, journal_->snapshot()});
    if (checkpoints_.size() > mostCheckpoints_)
        thinCheckpoints();
}

// Drops the checkpoint that leaves the smallest gap for its distance from now. The distance is capped, so
// that far parts of the run stay evenly covered for seeking.
void Timeline::thinCheckpoints() {
    const uint64_t farEnough = checkpoints_.rbegin()->first / 16;
    auto victim = checkpoints_.end();
    double smallest = 0;
    for (auto candidate = std::next(checkpoints_.begin()); std::next(candidate) != checkpoints_.end();
         ++candidate) {
        const uint64_t gap = std::next(candidate)->first - std::prev(candidate)->first;
        const uint64_t distance =
            std::max(candidate->first, now_.number) - std::min(candidate->first, now_.number);
        const double loss = static_cast<double>(gap) / static_cast<double>(std::min(distance, farEnough) + 1);
        if (victim == checkpoints_.end() || loss < smallest) {
            victim = candidate;
            smallest = loss;
        }
    }
    checkpoints_.erase(victim);
}

} // namespace reticle
