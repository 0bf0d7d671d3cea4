// Why an expression has its value: the assignments and branches behind it, back through memory to other
// invocations and commands.
#pragma once

#include "debugger/invocation_step.h"
#include "debugger/value.h"

namespace reticle {

struct Cause {
    enum class Kind { Assignment, Branch, Input, Read, Texel, Write };
    Kind kind = Kind::Assignment;
    std::optional<InvocationStep> moment; // Absent for what no invocation did, such as a copy.
    std::string file;
    int line = 0;
    Value value;                 // Its name says what was assigned, tested or read.
    std::optional<float> weight; // Of a texel in a filtered read.
    std::string note;
    std::string command;        // The path of a Write's command.
    std::vector<size_t> causes; // Indexes into Explanation::causes, all greater than its own.
};

struct Explanation {
    // The operation that made a NaN or an infinity.
    struct Birth {
        std::optional<InvocationStep> moment;
        std::string file;
        int line = 0;
        uint64_t hit = 0; // Which execution of that line, from 1.
        std::string message;
    };
    Value value;
    std::vector<Cause> causes;  // Newest first.
    std::vector<size_t> direct; // Those that the expression reads.
    std::optional<Birth> origin;
    bool isCut = false; // Older causes exist.
    std::vector<std::string> notices;
    InvocationStep asked; // Where the question was asked.
};

// One write to a buffer's element or to a texel.
struct ElementWrite {
    std::string command; // Its path.
    std::string what;    // "thread", "fragment", "copy", "host write", ...
    std::optional<InvocationStep> moment;
    std::string file;
    int line = 0;
    std::optional<Value> after;
    bool isAtomic = false;
};

struct ElementHistory {
    std::string element;
    std::optional<Value> first; // Before the frame.
    std::vector<ElementWrite> writes;
    uint64_t total = 0;
    std::vector<std::string> notices;
};

} // namespace reticle
