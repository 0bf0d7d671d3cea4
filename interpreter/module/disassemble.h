// A module's instructions as spirv-dis writes them.
#pragma once

#include "interpreter/module/module.h"

namespace reticle {

// One for each of Module::instructions. Where SPIRV-Tools is too old for the module, operands are numbers.
std::vector<std::string> disassemble(const Module& module);

// Whether stepping by instruction stops at it, within a block. It does not at declarations and debug info.
bool isExecuted(const Module& module, const SpirvInstruction& instruction);

} // namespace reticle
