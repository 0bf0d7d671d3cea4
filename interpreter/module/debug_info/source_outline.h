// What compilers leave out of their debug info and an embedded source text still tells: where statements
// start, how far a declaration reaches, and which lines assign to a variable. It goes by brackets and
// keywords alone, so it serves GLSL, HLSL, Slang and WGSL. Every line in it is a statement's first.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reticle {

struct LineRange {
    int first = 0;
    int last = 0;

    bool holds(int line) const { return line >= first && line <= last; }
};

struct SourceOutline {
    struct Statement {
        LineRange lines;    // Of a control statement, its header's.
        bool jumps = false; // It is a `break`, a `continue` or a `return`.
    };
    struct Assignment {
        int line = 0;
        int declaredAt = 0; // 0 for a parameter or a global.
        // Members, swizzles and constant indexes, as far as they are known.
        std::vector<std::string> path;
        bool onlyDeclares = false;
        // If set, the variable is only this argument of that call. A method's object is argument 63.
        std::string callee;
        size_t argument = 0;
    };

    std::map<int, Statement> statements; // By each line that they touch.
    std::vector<LineRange> functions;
    std::vector<LineRange> loops;
    std::multimap<std::string, LineRange> declarations; // Of locals, by name, in the text's order.
    std::multimap<std::string, Assignment> assignments;
    std::map<std::string, uint64_t> writtenArguments; // By function or macro: a bit for each.

    const Statement* statementAt(int line) const;
    std::optional<LineRange> functionAt(int line) const;
    // The innermost that holds all these lines.
    std::optional<LineRange> loopAround(LineRange lines) const;
    std::optional<LineRange> declarationOf(const std::string& name, LineRange uses) const;
};

// Absent when the brackets do not match, as between `#if` and `#else` they need not.
std::optional<SourceOutline> outlineOf(std::string_view text, std::string_view file);

} // namespace reticle
