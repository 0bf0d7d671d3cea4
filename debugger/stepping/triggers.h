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

    // Call it at each statement, in the order of the run.
    std::optional<TriggerHit> check();

private:
    struct Armed {
        size_t trigger = 0;
        std::unique_ptr<Expression> expression;
    };

    const std::vector<Armed>& armedHere();
    std::optional<Value> watchedValue(const Armed& armed);

    Timeline& timeline_;
    const std::vector<Trigger>& triggers_;
    Direction direction_;
    std::vector<std::optional<std::vector<Armed>>> bySite_;
    std::vector<std::optional<Value>> watched_;
    std::vector<std::string> conditionErrors_;
};

// Why a breakpoint's condition means nothing at any of its stops, if so.
std::optional<Error> conditionError(const Timeline& timeline, const Trigger& trigger);

} // namespace reticle
