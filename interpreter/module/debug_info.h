// What a module's debug info says, whatever is run: where the stops lie, in which frames, and which variables
// can be seen there. docs/debug-info.md has the promises of exact info, and how the rest is interpreted.
//
// An instance is one copy of a function within an OpFunction: a DebugInlinedAt, or 0 for its own code.
#pragma once

#include "interpreter/module/module.h"
#include "interpreter/program/symbols.h"

namespace reticle {

// A line on which a stop can lie.
struct CodeLine {
    SourceLine place;
    int lastLine = 0; // Of its statement.
    std::string function;
    bool opensFunction = false;
};

struct SourceFrame {
    uint32_t instance = 0;
    uint32_t function = 0; // A key of DebugInfo::functionNames.
    uint32_t scope = 0;
    SourceLine place;
};

// Lines that may have run with no instruction to show for it.
struct PassedLines {
    uint32_t instance = 0;
    uint32_t file = 0;
    int first = 0;
    int last = 0;
};

// What happens in the source just before an instruction, in this order.
struct SourceMark {
    std::vector<PassedLines> passed;
    std::vector<SourceFrame> frames; // Outermost first. None if they stay as they were.
    std::vector<uint32_t> ended;     // Instances that have returned, innermost first.
    size_t stops = 0;                // How many of the innermost frames start a statement.
    uint32_t order = 0;              // Within its function, in the order in which code runs.
};

// A DebugValue, or a DebugDeclare of a part.
struct DebugUpdate {
    const SpirvInstruction* at = nullptr;
    uint32_t value = 0; // 0 if it cannot be trusted.
    std::span<const uint32_t> indexes;
    bool isPointer = false;
    int statement = 0; // The line whose assignment it is, if any.
};

// A statement of the embedded text that may assign to a variable.
struct WrittenAssignment {
    int line = 0;
    std::vector<std::string> path; // Members, swizzles and constant indexes.
};

// A variable or a parameter of one instance.
struct DebugLocal {
    std::string name;
    uint32_t declaration = 0; // The same in all instances.
    uint32_t instance = 0;
    uint32_t scope = 0;
    uint32_t debugType = 0;
    SourceLine place;
    int lastLine = 0;               // Of its scope, where the text tells.
    uint32_t firstUse = UINT32_MAX; // As SourceMark::order.
    uint32_t lastUse = 0;
    bool isParameter = false;
    bool isGlobal = false; // An optimizer has made it local.

    // Either it is this id, or it lies where this id points,
    uint32_t holder = 0;
    const SpirvInstruction* declaredBy = nullptr;
    // or it is known only through these.
    std::vector<DebugUpdate> updates;
    std::vector<WrittenAssignment> assignments;
    // From here on, it is a new variable with no value yet.
    const SpirvInstruction* renewedAt = nullptr;
};

struct DebugInfo {
    struct NamedConstant {
        std::string name;
        uint32_t id = 0;
    };

    bool isExact = false;   // Reticle's own compiler wrote it.
    bool hasLines = true;   // If not, each instruction is a statement, and its number is its line.
    uint32_t userEntry = 0; // With exact info, the OpFunction at whose first line stepping starts.
    std::vector<std::string> files;
    std::map<uint32_t, std::string>
        functionNames; // By OpFunction or DebugFunction. A generated one has none.
    std::map<uint32_t, uint32_t> scopeParents;
    std::unordered_map<const SpirvInstruction*, SourceMark> marks;
    std::map<uint32_t, std::vector<DebugLocal>> locals; // By OpFunction, in the order of their declarations.
    std::unordered_map<uint32_t, std::string> declared; // The user's name for a function's pointer.
    std::vector<NamedConstant> constants;
    std::map<std::string, std::string> macros;
    std::vector<CodeLine> lines;
    std::vector<std::string> warnings;

    const SourceMark* markAt(const SpirvInstruction& instruction) const;
    bool isInScope(const DebugLocal& local, const SourceFrame& frame, uint32_t order) const;
};

// It never fails: what is malformed gives a warning, and the next lower level of debug info.
DebugInfo readDebugInfo(const Module& module);

} // namespace reticle
