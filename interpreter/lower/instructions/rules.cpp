#include "interpreter/lower/instructions/rules.h"

#include "interpreter/lower/marking.h"

#include "interpreter/lower/stage_io.h"

namespace reticle {
namespace {

Rvalue lowerExtendedInstruction(const Operands& in) {
    const Module& module = in.lowering.module;
    const InstructionSet set = module.setOf(in.instruction);
    if (set == InstructionSet::Other)
        fail("unsupported", "the instructions of {} are not supported",
             module.definition(in.literal(0)).stringAt(0));
    if (set == InstructionSet::DebugPrintf)
        return lowerDebugPrintf(in);
    return set == InstructionSet::Glsl ? lowerGlslInstruction(in) : Rvalue{};
}

// The source's name for an instruction that takes several operations for one number.
std::string_view compoundName(spv::Op opcode) {
    if (opcode == spv::OpDot || opcode == spv::OpFMod)
        return opcode == spv::OpDot ? "dot" : "mod";
    return opcode >= spv::OpVectorTimesMatrix && opcode <= spv::OpMatrixTimesMatrix ? "*" : "";
}

Rules allRules() {
    Rules rules{{spv::OpExtInst, lowerExtendedInstruction}};
    for (const spv::Op idle : {spv::OpNop, spv::OpLine, spv::OpNoLine})
        rules[idle] = [](const Operands&) { return Rvalue{}; };
    for (const spv::Op emits :
         {spv::OpEmitVertex, spv::OpEndPrimitive, spv::OpEmitStreamVertex, spv::OpEndStreamPrimitive})
        rules[emits] = [](const Operands& in) { return lowerEmission(in.lowering, in.instruction); };
    for (const auto family : {arithmeticRules, compositeRules, memoryRules, imageRules, subgroupRules})
        rules.merge(family());
    rules.merge(dotProductRules());
    rules.merge(environmentRules());
    return rules;
}

} // namespace

std::vector<Rvalue> Operands::from(size_t first) const {
    std::vector<Rvalue> values;
    for (size_t index = first; index < size(); ++index)
        values.push_back((*this)[index]);
    return values;
}

void lowerInstruction(Lowering& lowering, const SpirvInstruction& instruction) {
    static const Rules rules = allRules();
    const auto rule = rules.find(instruction.opcode);
    if (rule == rules.end())
        fail("unsupported", "{} is not supported", opcodeName(instruction.opcode));
    const Operands operands{lowering, instruction, probeOperands(lowering, instruction)};
    Rvalue result = rule->second(operands);
    result.builder = &lowering.builder;
    if (lowering.options.tracesValues && !compoundName(instruction.opcode).empty())
        markOperands(lowering, compoundName(instruction.opcode), operands.from(0));
    if (result.type != nullptr)
        lowering.define(instruction.id, result.as(operands.type()));
}

} // namespace reticle
