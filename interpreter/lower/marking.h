// Marks each value that gets a name, so that an observer can tell where values come from. Without
// `tracesValues`, only assignments are recorded.
#pragma once

#include "interpreter/lower/lowering.h"

namespace reticle {

void assignThrough(Lowering& lowering, const Pointer& target, const Rvalue& value);
// What an OpLoad gives.
Rvalue markLoad(Lowering& lowering, const SpirvInstruction& load, const Rvalue& value);
// What the function's body sees. Call it before a pointer gets the parameter's name.
Entity markArgument(Lowering& lowering, uint32_t parameter, Entity argument);
// Call it after an instruction that takes several operations.
void markOperands(Lowering& lowering, std::string_view function, std::span<const Rvalue> operands);
// For an optimized module, whose later instructions use the value's words and not the variable.
Rvalue markFollowedValue(Lowering& lowering, const Pointer& target, Rvalue value);

} // namespace reticle
