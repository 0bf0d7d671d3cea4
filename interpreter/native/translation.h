// From a plan to machine code.
#pragma once

#include "interpreter/native/plan.h"

namespace reticle {

// Null on a CPU of another architecture.
std::unique_ptr<MachineCode> translateProgram(const NativePlan& plan, uint32_t width);

} // namespace reticle
