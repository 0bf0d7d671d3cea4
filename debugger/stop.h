// Where a stepped invocation stands, and what can make it stop.
#pragma once

#include "debugger/value.h"

#include <optional>

namespace reticle {

enum class Motion {
    Step,
    Next,
    Finish,
    Continue,
    ReverseStep,
    ReverseNext,
    ReverseFinish, // To the statement that made the call.
    ReverseContinue,
    StepInstruction,
    ReverseStepInstruction,
};

struct StackFrame {
    std::string function;
    std::string file;
    int line = 0;
};

// An expression that is evaluated at every stop.
struct Display {
    int id = 0;
    std::string expression;
    std::optional<Value> value;
    std::string error; // Why there is no value here.
};

struct Stop {
    enum class Reason { Entry, Step, Breakpoint, Watchpoint, Discard, End, Start, Limit };
    Reason reason = Reason::Entry;
    StackFrame place; // At the end, the last statement that ran.
    uint64_t step = 0;
    int breakpoint = 0;          // The id of the breakpoint or watchpoint that was hit.
    std::vector<Value> change;   // At a watchpoint: the value before and after, in the order of the run.
    std::optional<Value> result; // After `finish`: what the function returned.
    std::vector<Display> displays;
    std::vector<Value> outputs;       // At the end.
    std::string instruction;          // When stepping by instruction: the one that runs next.
    std::vector<std::string> printed; // By debugPrintfEXT and by log points, during this move.
    std::string note; // What else the user should know, such as the loop that reached the limit.
};

struct Breakpoint {
    int id = 0;
    std::string file; // Empty for a watchpoint.
    int line = 0;
    std::string condition;
    std::string watched; // A watchpoint's expression.
    std::string note;    // Says so when the breakpoint moved to the next line with code.
    std::string hits;    // Such as "40", ">= 3" or "% 2": which of its hits stop.
    std::string message; // A log point prints this, with each {EXPR} evaluated, and does not stop.
};

// An expression's value in one invocation of the picked one's quad or workgroup.
struct LaneValue {
    std::array<uint32_t, 3> invocation{}; // Its pixel, global id or vertex.
    bool active = false;
    bool helper = false;
    bool picked = false;
    std::optional<Value> value;
};

struct TraceRow {
    uint64_t step = 0;
    std::string file;
    int line = 0;
    std::vector<Value> values; // What the statement assigned or returned.
};

struct Trace {
    std::vector<TraceRow> rows;
    uint64_t total = 0; // More than rows.size() when it was cut.
    std::string note;   // Says so when the run ended at the step limit.
};

} // namespace reticle
