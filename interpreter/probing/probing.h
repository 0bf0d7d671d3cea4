// Adds probes while a program for checking is lowered. For any other program these do nothing.
#pragma once

#include "interpreter/lower/lowering.h"
#include "interpreter/program/probes.h"

namespace reticle {

// An operand as its instruction should take it.
struct ProbedOperand {
    size_t index = 0;
    Rvalue value;
};

// Whether instructions are to be probed here. Constants are not.
bool isProbing(Lowering& lowering);
// Every word of a scalar, or the highest of a float.
Rvalue probed(const Rvalue& scalar, const Rvalue& fault, Probe probe, std::span<const Rvalue> details = {},
              std::span<const Word> trailing = {});

// In operands.cpp. The operand through which an instruction's undefined result is followed, if it can have
// one.
std::optional<ProbedOperand> probeOperands(Lowering& lowering, const SpirvInstruction& instruction);
Rvalue probeConstant(Lowering& lowering, Rvalue value);

// In accesses.cpp.
void nameVariable(Lowering& lowering, const Pointer& variable);
Rvalue probeIndex(Lowering& lowering, const Pointer& array, const Rvalue& index);
Rvalue probeLoaded(Lowering& lowering, const Pointer& source, Rvalue value);
Rvalue probeStored(Lowering& lowering, const Pointer& target, Rvalue value);
Rvalue probeTexelRead(Lowering& lowering, const Rvalue& image, Rvalue texel);
Rvalue probeTexelWritten(Lowering& lowering, Rvalue texel);
void probeOutputs(Lowering& lowering);

} // namespace reticle
