// Decides, at each stop of one motion, whether a breakpoint or a watchpoint ends it.
#pragma once

#include "debugger/expression/expression.h"
#include "debugger/stop.h"
#include "debugger/triggers/hit_condition.h"
#include "debugger/triggers/log_message.h"

#include <deque>

namespace reticle {

struct Trigger {
    Breakpoint shown;
    std::string function; // For a breakpoint on each entry to a function.
    // A watchpoint follows these variables wherever they are in scope, and not others of the same names.
    std::vector<uint32_t> declarations;
};

struct TriggerHit {
    int id = 0;
    std::vector<Value> change; // Of a watchpoint.
    std::string note;
};

// By the id of the breakpoint. They hold for one timeline, and save each motion from counting again.
using HitLogs = std::map<int, HitLog>;

class Triggers {
public:
    enum class Direction { Forward, Backward };

    // Watched values start as they are now. A new hit condition runs the invocation again up to here.
    Triggers(Timeline& timeline, const std::vector<Trigger>& triggers, Direction direction, HitLogs& hitLogs);

    // A watched variable that is out of scope now starts as it was when it was last in scope. This may run
    // the invocation again from its start.
    void recallWatches();

    // Call it at each statement, in the order of the run.
    std::optional<TriggerHit> check();

    // Call it when the run has ended: the last statement's writes have no later stop at which to show.
    std::optional<TriggerHit> checkAtEnd();

    // A message of the shader's own, which takes its place among those of log points.
    void addPrinted(std::string message);
    // Call it once, where the motion ends. Gives what log points printed, in the order they were passed.
    std::vector<std::string> finishPrinting();

private:
    struct Armed {
        size_t trigger = 0;
        std::unique_ptr<Expression> expression;
        std::optional<LogMessage> message;
    };
    struct HitCount {
        HitCondition condition;
        HitLog* log = nullptr;
    };

    const std::vector<Armed>& armedHere();
    void countEarlierHits();
    bool isHit(const Armed& armed);
    void noteStepCounted();
    void print(const Armed& armed);
    std::optional<TriggerHit> checkWatch(const Armed& armed);
    // Visits the statements from here up to a moment, without that moment.
    void replayUntil(uint64_t moment, const std::function<void()>& visit);
    std::optional<Value> watchedValue(const Armed& armed);
    std::optional<Value> watchedValueHere(size_t trigger);

    Timeline& timeline_;
    const std::vector<Trigger>& triggers_;
    Direction direction_;
    std::vector<std::optional<std::vector<Armed>>> bySite_;
    std::vector<std::optional<Value>> watched_;
    std::vector<std::string> conditionErrors_;
    std::map<size_t, HitCount> hitCounts_; // Of the triggers that have a hit condition.
    uint64_t start_;
    std::deque<std::string> printed_;
    uint64_t unprinted_ = 0;
};

// Why a breakpoint's condition means nothing at any of its stops, if so.
std::optional<Error> conditionError(const Timeline& timeline, const Trigger& trigger);

// An edit renumbers declarations. A watchpoint whose variables are in scope at `old` finds them again at the
// same place in `timeline`. Any other goes by its names from then on.
void rebindWatch(Trigger& trigger, const Timeline& old, const Timeline& timeline);

} // namespace reticle
