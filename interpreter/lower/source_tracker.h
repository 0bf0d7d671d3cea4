// Follows the debug info while functions are inlined, and turns it into the Symbols and the markers that
// stepping needs. In a program that nobody steps it only counts the steps.
#pragma once

#include "interpreter/lower/pointer.h"
#include "interpreter/lower/product_role.h"
#include "interpreter/module/debug_info.h"

namespace reticle {

class SourceTracker {
public:
    enum class Detail { Steps, Statements, Instructions };

    SourceTracker(const Module& module, const DebugInfo& info, Builder& builder, Symbols& symbols,
                  Detail detail);

    bool isStepping() const { return detail_ != Detail::Steps; }
    bool stepsInstructions() const { return detail_ == Detail::Instructions; }
    // Of the latest statement.
    SourceLine line() const { return line_; }

    // The user's name for a function's variable or parameter, if it is the user's.
    std::optional<std::string> localName(uint32_t id) const;

    void enterFunction(uint32_t function);
    // Call it at the end of the function's last block, and `leaveFunction` where its returns meet.
    void releaseLocals();
    void leaveFunction(const Place& result);
    // Call it before each instruction of a function.
    void reach(const SpirvInstruction& instruction);
    // Call it once the program is assembled.
    void finish(Program& program);

    // From here on the local lies there, wherever it is in scope.
    void bind(const DebugLocal& local, const Location& location, bool followsValues);
    // Lets an id of the current function, or else a global one, be printed as `%12` and by its name.
    void bindId(uint32_t id, const Location& location);
    void addGlobal(Symbol symbol);
    void recordAssignment(const Pointer& target, const Rvalue& value, bool followsValues = false);
    // Not under the compiler's own names, nor in generated code.
    bool canMark(ProductRole role, const Pointer& target);
    void mark(ProductRole role, const Pointer& target, const Rvalue& value, bool followsValues = false);

private:
    struct FunctionState {
        bool isShown = false; // False in what runs before the user's first statement.
        InlinedCall outside;  // Where it was called from.
        std::vector<SourceFrame> frames;
        uint32_t order = 0;
        std::map<uint32_t, Handle<InlinedCall>> calls; // By instance.
        std::map<const DebugLocal*, Symbol> bound;
        // Stops that see the same locals share one list. The key is a local and the symbol before it.
        std::map<std::pair<const DebugLocal*, uint32_t>, Handle<Symbol>> lists;
        Handle<Symbol> ids;
        std::vector<uint32_t> inspectedCells;
    };

    std::vector<SourceFrame> openingFrames(uint32_t function) const;
    Handle<InlinedCall> callAt(size_t depth);
    Handle<InlinedCall> currentCall();
    Handle<Symbol> visibleAt(size_t depth);
    StopSite siteAt(size_t depth);
    void follow(const SourceMark& mark);
    void addStop(const StopSite& site);
    void addReturn(Handle<InlinedCall> callee, Handle<Symbol> result);
    void beginInstruction(const SpirvInstruction& instruction);
    Handle<Symbol> addSymbol(Symbol symbol);

    const Module& module_;
    const DebugInfo& info_;
    Builder& builder_;
    Symbols& symbols_;
    Detail detail_;
    bool started_ = false;
    size_t placedStops_ = 0; // How many know their instruction.
    SourceLine line_;
    std::vector<FunctionState> stack_;
};

} // namespace reticle
