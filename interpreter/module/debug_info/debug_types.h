// What the debug info's own description of types adds to the module's.
#pragma once

#include "interpreter/module/module.h"
#include "interpreter/program/type.h"

#include <deque>

namespace reticle {

// For a variable whose SPIR-V type an optimizer has removed. Null when the description is not enough.
const Type* describedType(const Module& module, uint32_t debugType, std::deque<Type>& owner);

// Gives globals, structs and members that have no OpName the names that the debug info has for them.
void adoptDebugNames(Module& module);

} // namespace reticle
