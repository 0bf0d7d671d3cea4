#include "interpreter/module/debug_info/debug_operands.h"

#include "base/error.h"

namespace reticle {

DebugOperands::DebugOperands(const Module& module, const SpirvInstruction& instruction)
    : module_(module), instruction_(instruction) {
    if (instruction.size() >= 2 && module.setOf(instruction) == InstructionSet::DebugInfo)
        op_ = static_cast<DebugOp>(instruction[1]);
}

uint32_t DebugOperands::id(size_t index) const {
    if (index >= size())
        fail("invalid-module", "%{} has too few operands", instruction_.id);
    return instruction_[index + 2];
}

uint32_t DebugOperands::idOf(size_t index, DebugOp wanted) const {
    if ((*this)[index].op() != wanted)
        fail("invalid-module", "%{} refers to %{}, which is of the wrong kind", instruction_.id, id(index));
    return id(index);
}

uint32_t DebugOperands::constant(size_t index) const {
    const SpirvInstruction& definition = module_.definition(id(index));
    if (definition.opcode == spv::OpConstantNull)
        return 0;
    if (definition.opcode != spv::OpConstant)
        fail("invalid-module", "%{} needs a constant, which %{} is not", instruction_.id, definition.id);
    return definition[0];
}

int DebugOperands::line(size_t index) const {
    return lineNumbered(number(index));
}

std::string DebugOperands::text(size_t index) const {
    const SpirvInstruction& definition = module_.definition(id(index));
    if (definition.opcode != spv::OpString)
        fail("invalid-module", "%{} needs a string, which %{} is not", instruction_.id, definition.id);
    return definition.stringAt(0);
}

bool DebugOperands::isOpenCl() const {
    return module_.definition(instruction_[0]).stringAt(0).starts_with("OpenCL.");
}

int lineNumbered(uint32_t number) {
    constexpr uint32_t lastLine = 1'000'000'000;
    if (number >= INT32_MAX)
        return 0;
    if (number > lastLine)
        fail("invalid-module", "line {} is past the last that there can be, {}", number, lastLine);
    return static_cast<int>(number);
}

bool onlyDescribes(const Module& module, const SpirvInstruction& instruction) {
    return (instruction.opcode >= spv::OpSourceContinued && instruction.opcode <= spv::OpLine) ||
           instruction.opcode == spv::OpNoLine || instruction.opcode == spv::OpModuleProcessed ||
           module.setOf(instruction) == InstructionSet::DebugInfo;
}

} // namespace reticle
