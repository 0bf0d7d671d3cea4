// The parameters and variables of one inlined call, and the names under which the debugger sees them.
#pragma once

#include "interpreter/lower/lowering.h"

namespace reticle {

class Locals {
public:
    explicit Locals(Lowering& lowering) : lowering_(lowering) {}

    // It starts undefined.
    Place addVariable(const Type& type, Variable::Role role = Variable::Role::Named);

    void enter(uint32_t function, std::span<const Entity> arguments);
    void declareVariable(const SpirvInstruction& variable);
    // Any instruction of the debug set.
    void describe(const SpirvInstruction& instruction);

private:
    void declareByName(uint32_t id);
    void declare(uint32_t declaration, const DebugInfo::Local& local, uint32_t id);
    void followValue(const SpirvInstruction& instruction, const DebugInfo::Local& local);

    Lowering& lowering_;
    // A local that only DebugValue describes gets a variable, which each DebugValue stores to.
    std::unordered_map<uint32_t, Place> holders_;
};

} // namespace reticle
