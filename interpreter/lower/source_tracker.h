// Follows the debug info while functions are inlined, and turns it into the Symbols and the markers that
// stepping needs. In a program that nobody steps it only counts the steps.
#pragma once

#include "interpreter/lower/pointer.h"
#include "interpreter/module/debug_info.h"

namespace reticle {

class SourceTracker {
public:
    SourceTracker(const Module& module, const DebugInfo& info, Builder& builder, Symbols& symbols,
                  bool forStepping);

    bool isStepping() const { return forStepping_; }
    // The latest line in the module's order.
    SourceLine line() const { return line_; }

    // The user's name for a function's variable or parameter, if it is the user's.
    std::optional<std::string> localName(uint32_t id) const;

    void enterFunction(uint32_t function);
    // Call it at the end of the function's last block, and `leaveFunction` where its returns meet.
    void releaseLocals();
    void leaveFunction(const Place& result);
    // Call it before each instruction of a function.
    void reach(const SpirvInstruction& instruction);

    // Makes a name visible in a scope, from here on.
    void declare(uint32_t declaration, const DebugInfo::Local& local, const Place& place,
                 bool followsValues = false);
    void addGlobal(Symbol symbol);
    void recordAssignment(const Pointer& target, const Rvalue& value);

private:
    struct FunctionState {
        Handle<InlinedCall> call; // None in generated code.
        uint32_t scope = 0;
        std::map<uint32_t, Handle<Symbol>> newestInScope;
        std::map<uint32_t, bool> declared;
        std::vector<uint32_t> inspectedCells;
        SourceLine callerLine;
        std::optional<SourceLine> lastStop;
    };

    Handle<Symbol> visibleFrom(uint32_t scope) const;
    void addStop(const StopSite& site);
    void guessStop(const SpirvInstruction& instruction);
    Handle<Symbol> addSymbol(Symbol symbol);

    const Module& module_;
    const DebugInfo& info_;
    Builder& builder_;
    Symbols& symbols_;
    bool forStepping_;
    bool started_;
    SourceLine line_;
    std::vector<FunctionState> stack_;
};

} // namespace reticle
