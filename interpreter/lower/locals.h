// The parameters and variables of one inlined call, and the places in which the debugger sees them.
#pragma once

#include "interpreter/lower/followed_local.h"

namespace reticle {

// It starts undefined.
Place addUndefinedVariable(Builder& builder, const Type& type, Variable::Role role = Variable::Role::Named);

class Locals {
public:
    explicit Locals(Lowering& lowering) : lowering_(lowering) {}

    void enter(uint32_t function, std::span<const Entity> arguments);
    void declareVariable(const SpirvInstruction& variable);
    // Call it before each instruction, ahead of its stops, and `complete` after it.
    void reach(const SpirvInstruction& instruction);
    void complete(const SpirvInstruction& instruction);

private:
    void prepare(const DebugLocal& local);
    void bind(const DebugLocal& local);
    void renew(const DebugLocal& local);
    void prepareValue(const SpirvInstruction& instruction);
    void keepValue(const SpirvInstruction& instruction);

    Lowering& lowering_;
    std::multimap<const SpirvInstruction*, const DebugLocal*> boundAfter_;
    std::multimap<const SpirvInstruction*, const DebugLocal*> renewedAt_;
    std::map<const DebugLocal*, FollowedLocal> followed_;
    std::map<const SpirvInstruction*, std::pair<FollowedLocal*, const DebugUpdate*>> updates_;
    // What has no fixed place of its own is copied to one at each stop.
    std::vector<std::pair<Place, Place>> mirrors_;
    std::unordered_map<uint32_t, Place> values_; // When stepping by instruction, a copy of each result.
};

// When stepping by instruction, lets the module's constants and global variables be printed by their ids.
void bindGlobalIds(Lowering& lowering);

} // namespace reticle
