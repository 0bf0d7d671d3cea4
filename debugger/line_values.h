// The picked invocation's whole run at a glance: what its lines produced, its loops' passes and its calls.
// Passes count from 1.
#pragma once

#include "debugger/value.h"

#include <optional>

namespace reticle {

struct LineValuesRequest {
    // The passes and calls that hold this step are shown, and of any other loop or function the nearest. By
    // default the current one.
    std::optional<uint64_t> step;
    size_t limit = 16; // Of each array's elements.
};

struct ProducedValue {
    uint64_t step = 0;
    Value value;
};

// A line on which statements start.
struct LineRun {
    std::string file;
    int line = 0;
    int lastLine = 0;
    std::string function;
    std::optional<uint64_t> step; // Absent when it did not run in the passes and calls on show.
    std::vector<ProducedValue> values;
    uint64_t hits = 0;      // Over the whole run,
    uint64_t firstStep = 0; // which first comes to it here.
};

struct ShownLoop {
    uint32_t id = 0;
    std::string file;
    int line = 0;
    uint64_t pass = 0; // One more than `passes` at the test that ends the loop.
    uint64_t passes = 0;
    uint64_t begin = 0; // The steps of that pass.
    uint64_t end = 0;
};

struct CallMade {
    std::string function;
    std::string file; // Of the call; for the entry function, of its first statement.
    int line = 0;
    uint64_t step = 0;  // Its first,
    uint64_t steps = 0; // and how many it takes with its own calls.
    std::vector<Value> arguments;
    std::optional<Value> result;
    bool makesCalls = false;
};

struct ShownCall {
    std::string file;  // Where the function is defined.
    int line = 0;      // Of its heading, or 0 if that was not found.
    int firstLine = 0; // Of its first statement.
    CallMade call;     // Without `steps`, `result` and `makesCalls`.
};

struct RunSample {
    uint64_t step = 0;
    std::vector<std::string> functions; // Outermost first.
    std::string file;
    int line = 0;
};

struct LineValues {
    uint64_t step = 0;
    uint64_t steps = 0;         // Of the whole run.
    std::vector<LineRun> lines; // By file and line.
    std::vector<ShownLoop> loops;
    std::vector<ShownCall> calls;
    std::vector<RunSample> samples; // A few hundred at most, evenly spread over the run.
    std::string note;               // Says so when the run ends at the step limit.
};

struct CallTree {
    CallMade call;
    std::vector<CallMade> calls;
    uint64_t total = 0; // More than calls.size() when they were cut.
};

struct ProbeRequest {
    std::string expression;       // With none, only the place is found.
    std::optional<uint64_t> step; // By default the current one.
    bool before = false;          // Its value before the statement, even if that assigns it.
    std::optional<uint32_t> loop; // As in ShownLoop. By default the innermost around the step.
    std::optional<uint64_t> pass; // Looks at the same statement in this pass, or else at the pass's first.
    size_t mostPasses = 0;        // A longer loop is sampled evenly. With 0, no passes are listed.
    size_t limit = 200;
};

struct PassValue {
    uint64_t pass = 0;
    uint64_t step = 0;
    std::optional<Value> value; // Absent when the pass does not come to the statement.
};

struct Probe {
    uint64_t step = 0;
    std::string file;
    int line = 0;
    uint64_t hit = 0; // Which execution of that line, from 1.
    // If the statement assigns it, what it assigns. Otherwise its value before the statement.
    std::optional<Value> value;
    bool isAssigned = false;
    uint64_t nextStep = 0; // The first after the statement and its calls.
    std::optional<ShownLoop> loop;
    std::vector<PassValue> passes;
};

} // namespace reticle
