// Decides, at each stop of one motion, whether a breakpoint or a watchpoint ends it.
#pragma once

#include "debugger/expression/expression.h"
#include "debugger/stop.h"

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

class Triggers {
public:
    enum class Direction { Forward, Backward };

    // Watched values start as they are now.
    Triggers(Timeline& timeline, const std::vector<Trigger>& triggers, Direction direction);

    // A watched variable that is out of scope now starts as it was when it was last in scope. This may run
    // the invocation again from its start.
    void recallWatches();

    // Call it at each statement, in the order of the run.
    std::optional<TriggerHit> check();

private:
    struct Armed {
        size_t trigger = 0;
        std::unique_ptr<Expression> expression;
    };

    const std::vector<Armed>& armedHere();
    std::optional<Value> watchedValue(const Armed& armed);
    std::optional<Value> watchedValueHere(size_t trigger);

    Timeline& timeline_;
    const std::vector<Trigger>& triggers_;
    Direction direction_;
    std::vector<std::optional<std::vector<Armed>>> bySite_;
    std::vector<std::optional<Value>> watched_;
    std::vector<std::string> conditionErrors_;
};

// Why a breakpoint's condition means nothing at any of its stops, if so.
std::optional<Error> conditionError(const Timeline& timeline, const Trigger& trigger);

// An edit renumbers declarations. A watchpoint whose variables are in scope at `old` finds them again at the
// same place in `timeline`. Any other goes by its names from then on.
void rebindWatch(Trigger& trigger, const Timeline& old, const Timeline& timeline);

} // namespace reticle
