// The parts of Triggers that look at more of the run than the current stop: hit counts and log points.
#include "debugger/stepping/triggers.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr size_t mostLogLines = 10000; // Of one motion.

} // namespace

void Triggers::replayUntil(uint64_t moment, const std::function<void()>& visit) {
    const auto look = [&] {
        if (timeline_.now().number >= moment)
            return true;
        if (timeline_.isAtStatement())
            visit();
        return false;
    };
    if (!look())
        timeline_.forward(look);
}

void Triggers::noteStepCounted() {
    for (const auto& [trigger, count] : hitCounts_)
        count.log->advanceTo(timeline_.step() + 1);
}

void Triggers::countEarlierHits() {
    const uint64_t reached = timeline_.now().statements;
    uint64_t frontier = reached;
    for (const auto& [trigger, count] : hitCounts_)
        frontier = std::min(frontier, count.log->frontier());
    if (frontier == reached)
        return;
    const auto countHere = [&] {
        for (const Armed& armed : armedHere())
            if (hitCounts_.contains(armed.trigger))
                isHit(armed);
        noteStepCounted();
    };
    timeline_.seekStep(frontier);
    replayUntil(start_, countHere);
    timeline_.seekMoment(start_);
    if (timeline_.isAtStatement())
        countHere();
}

// The lines nearest to where the motion began are kept.
void Triggers::print(const Armed& armed) {
    if (printed_.size() == mostLogLines) {
        ++unprinted_;
        if (direction_ == Direction::Forward)
            return;
        printed_.pop_front();
    }
    printed_.push_back(armed.message->format(timeline_));
}

void Triggers::addPrinted(std::string message) {
    if (printed_.size() < mostLogLines)
        printed_.push_back(std::move(message));
    else
        ++unprinted_;
}

std::vector<std::string> Triggers::finishPrinting() {
    const auto prints = [](const Trigger& trigger) { return !trigger.shown.message.empty(); };
    // A search backwards visits stops out of order, and some that it never passes.
    if (direction_ == Direction::Backward && std::ranges::any_of(triggers_, prints)) {
        const uint64_t end = timeline_.now().number;
        replayUntil(start_, [&] {
            for (const Armed& armed : armedHere())
                if (armed.message && isHit(armed))
                    print(armed);
        });
        timeline_.seekMoment(end);
        std::ranges::reverse(printed_);
    }
    if (unprinted_ > 0)
        printed_.push_back(fmt::format("... and {} more from {}log points", unprinted_,
                                       timeline_.program().prints.empty() ? "" : "debugPrintfEXT and "));
    return {printed_.begin(), printed_.end()};
}

} // namespace reticle
