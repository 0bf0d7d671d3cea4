// The table of rules: for each SPIR-V opcode that is not control flow, how it is lowered.
#pragma once

#include "base/error.h"
#include "interpreter/lower/lowering.h"
#include "interpreter/module/newer_opcodes.h"
#include "interpreter/probing/probing.h"
#include "interpreter/semantics/arithmetic.h"

namespace reticle {

// An instruction as a rule sees it.
struct Operands {
    Lowering& lowering;
    const SpirvInstruction& instruction;
    std::optional<ProbedOperand> probed;

    Builder& builder() const { return lowering.builder; }
    const Type& type() const { return lowering.type(instruction.type); }
    size_t size() const { return instruction.size(); }
    uint32_t literal(size_t index) const { return instruction[index]; }
    Rvalue operator[](size_t index) const {
        return probed && probed->index == index ? probed->value
                                                : probeConstant(lowering, lowering.value(instruction[index]));
    }
    Pointer pointer(size_t index) const { return lowering.pointer(instruction[index]); }
    std::vector<Rvalue> from(size_t first) const;

    // The opcode, and not the operand's type, says whether an integer is signed.
    Rvalue asSigned(size_t index) const { return withSign((*this)[index], Type::Kind::Signed); }
    Rvalue asUnsigned(size_t index) const { return withSign((*this)[index], Type::Kind::Unsigned); }
};

// Gives the result's words. A rule whose instruction has no result, or a pointer for one, gives an empty
// Rvalue and defines the pointer itself.
using Rule = Rvalue (*)(const Operands&);
using Rules = std::unordered_map<uint32_t, Rule>;

Rules arithmeticRules();
Rules compositeRules();
Rules memoryRules();
Rules imageRules();
Rules subgroupRules();
Rules dotProductRules();
Rules environmentRules();
Rvalue lowerDebugPrintf(const Operands& in);
Rvalue lowerGlslInstruction(const Operands& in);

} // namespace reticle
