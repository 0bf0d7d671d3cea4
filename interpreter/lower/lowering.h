// The state that the parts of lowering share: what each id stands for, and the program so far.
#pragma once

#include "interpreter/lower/lower.h"
#include "interpreter/lower/source_tracker.h"
#include "interpreter/module/function_blocks.h"

#include <variant>

namespace reticle {

using Entity = std::variant<Rvalue, Pointer>;
using Entities = std::unordered_map<uint32_t, Entity>;

// A geometry shader's own variables.
struct Emission {
    Place count;
    Place strip;
    Place records;
    std::optional<Place> shown; // The same vertices under the source's names, for the debugger.
    std::vector<Place> named;   // The outputs that its members are copied from.
};

struct Lowering {
    Lowering(const Module& source, const LowerOptions& lowerOptions, DebugInfo info, uint64_t mostWork);

    const Module& module;
    const LowerOptions& options;
    const EntryPoint& entry;
    const DebugInfo debugInfo;
    Builder builder;
    Program program;
    SourceTracker tracker;

    std::shared_ptr<std::deque<Type>> ownedTypes = std::make_shared<std::deque<Type>>();
    std::unordered_map<uint32_t, const Type*> types;
    std::unordered_map<uint32_t, Type*> forwardPointers;
    Entities globals;
    std::vector<Entities> calls; // One for each inlined call, the innermost last.
    std::unordered_map<uint32_t, std::vector<SpirvBlock>> functionBlocks;
    // Narrow outputs, and the 32-bit variables that they are copied to at the end.
    std::vector<std::pair<Place, Place>> widenedOutputs;
    std::map<spv::BuiltIn, Place> builtInInputs;
    std::optional<Emission> emission;
    bool interpolates = false;
    uint32_t writes = 0;
    bool sharedHasLayout = false; // Shared variables are all blocks, or none is.
    std::optional<Place> clock;

    const Type& type(uint32_t id) const;
    Entity entity(uint32_t id);
    // A pointer becomes a value, and the reverse, when asked for as the other.
    Rvalue value(uint32_t id);
    Pointer pointer(uint32_t id);
    uint32_t constantWord(uint32_t id);
    void noteWrite(const Location& location);
    void define(uint32_t id, Entity entity);
};

// Each of these is a file.
void declareType(Lowering& lowering, const SpirvInstruction& instruction);
void declareGlobalVariable(Lowering& lowering, const SpirvInstruction& instruction);
// Gives the symbols of blocks the types that the source declared.
void showStoredBools(Lowering& lowering);
// Before any instruction is lowered.
void prepareInstructions(Lowering& lowering);
// Three words: a global id, a pixel, or a vertex and its instance. Zeros in any other stage.
std::vector<Word> identityOfInvocation(Lowering& lowering);
// Anything but control flow.
void lowerInstruction(Lowering& lowering, const SpirvInstruction& instruction);
// Inlines the function. Gives no words for a void one.
Rvalue lowerCall(Lowering& lowering, uint32_t function, std::span<const Entity> arguments);

} // namespace reticle
