// The side tables that tie a Program to its source. Every call is inlined, so each place in a program has
// one call stack, which is known before it runs.
#pragma once

#include "base/handle.h"
#include "interpreter/program/location.h"

#include <map>

namespace reticle {

struct SourceLine {
    uint32_t file = 0; // In Symbols::files.
    int line = 0;

    bool operator==(const SourceLine&) const = default;
};

struct Symbol {
    std::string name;
    Location location;
    uint32_t declaration = 0; // The same in every inlined copy of its function.
    Handle<Symbol> previous;  // The local that was declared before it, and is in scope with it.
    // It is known only through DebugValue, so a part with no value was optimized out.
    bool followsValues = false;
    bool isOutput = false;
    bool isImplicit = false; // A built-in that the shader never names.
};

struct InlinedCall {
    std::string function;
    Handle<InlinedCall> caller; // None for the entry function.
    SourceLine site;            // Where the caller made the call,
    Handle<Symbol> visible;     // and the caller's innermost local there.
    Handle<Symbol> ids;         // The last of its SPIR-V function's results, such as `%12`.
};

struct StopSite {
    SourceLine place;
    Handle<InlinedCall> call;
    Handle<Symbol> visible;
    // The stop is in the middle of a statement, just after this call.
    Handle<InlinedCall> returnedFrom;
    Handle<Symbol> result;
    uint32_t block = 0;
    uint32_t instruction = 0;       // The next to run, as an index among the module's.
    bool startsInstruction = false; // No other stop comes between it and that instruction.
    bool isWithinStatement = false; // It is only the instruction's. These follow all other stops.
};

// An assignment. The operation's operands are its indexes, then its value.
struct Product {
    std::string name; // Each "[]" stands for one index.
    uint32_t indexes = 0;
    const Type* type = nullptr;
    Handle<InlinedCall> call;
    bool followsValues = false;
};

struct Symbols {
    std::vector<std::string> files;
    std::vector<Symbol> symbols;
    std::vector<Handle<Symbol>> globals;
    std::vector<InlinedCall> calls;
    std::vector<StopSite> stops;
    std::vector<Product> products;
    std::map<std::string, std::string> macros;
    std::vector<std::string> warnings;     // About the debug info.
    bool hasLines = true;                  // If not, each instruction is a statement.
    bool stepsInstructions = false;        // Each instruction has a stop, and its result a symbol.
    Handle<Symbol> ids;                    // The last of the module's constants and variables, by id.
    std::vector<std::string> instructions; // Their text, where stops name them.

    const Symbol& operator[](Handle<Symbol> id) const { return symbols[id.index]; }
    const InlinedCall& operator[](Handle<InlinedCall> id) const { return calls[id.index]; }

    // Whether `inner` is `outer`, or was called from it at any depth.
    bool isWithin(Handle<InlinedCall> inner, Handle<InlinedCall> outer) const {
        while (inner && inner != outer)
            inner = (*this)[inner].caller;
        return inner == outer;
    }
};

} // namespace reticle
