#include "interpreter/module/module.h"

#include "base/error.h"
#include "interpreter/module/enumerant.h"
#include "interpreter/module/newer_opcodes.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

constexpr size_t headerWords = 5;

// Unlike SPIRV-Tools' parser, this accepts the enumerants of extensions that are newer than the headers.
SpirvInstruction splitInstruction(std::span<const uint32_t> words) {
    SpirvInstruction instruction{.opcode = static_cast<spv::Op>(words[0] & spv::OpCodeMask),
                                 .operands = words.subspan(1)};
    bool hasResult = false;
    bool hasType = false;
    spv::HasResultAndType(instruction.opcode, &hasResult, &hasType);
    if (const newer::OpcodeInfo* const info = newer::find(instruction.opcode)) {
        hasResult = info->hasResult;
        hasType = info->hasType;
        if (info->opcode == newer::OpExtInstWithForwardRefsKHR)
            instruction.opcode = spv::OpExtInst;
    }
    instruction.type = hasType ? instruction[0] : 0;
    instruction.id = hasResult ? instruction[hasType ? 1 : 0] : 0;
    instruction.operands = instruction.operands.subspan((hasType ? 1 : 0) + (hasResult ? 1 : 0));
    return instruction;
}

InstructionSet setNamed(const std::string& name) {
    if (name == "GLSL.std.450")
        return InstructionSet::Glsl;
    if (name.starts_with("NonSemantic.Shader.DebugInfo.") || name == "OpenCL.DebugInfo.100")
        return InstructionSet::DebugInfo;
    if (name == "NonSemantic.DebugPrintf")
        return InstructionSet::DebugPrintf;
    return name.starts_with("NonSemantic.") ? InstructionSet::NonSemantic : InstructionSet::Other;
}

} // namespace

std::string opcodeName(spv::Op opcode) {
    if (const newer::OpcodeInfo* const info = newer::find(opcode))
        return std::string(info->name);
    const std::string name = spvOpcodeString(opcode);
    return name == "unknown" ? fmt::format("opcode {}", static_cast<uint32_t>(opcode)) : "Op" + name;
}

uint32_t SpirvInstruction::operator[](size_t index) const {
    if (index >= operands.size())
        fail("invalid-module", "{} has too few operands", opcodeName(opcode));
    return operands[index];
}

std::string SpirvInstruction::stringAt(size_t index) const {
    (*this)[index];
    const auto* const text = reinterpret_cast<const char*>(operands.data() + index);
    return {text, ::strnlen(text, (operands.size() - index) * 4)};
}

Module::Module(std::span<const uint32_t> words) : words_(words) {
    if (words.size() < headerWords || words[0] != spv::MagicNumber)
        fail("invalid-module", "this is not a SPIR-V module");
    for (words = words.subspan(headerWords); !words.empty();) {
        const size_t length = words[0] >> spv::WordCountShift;
        if (length == 0 || length > words.size())
            fail("invalid-module", "the SPIR-V module is cut short");
        index(instructions_.emplace_back(splitInstruction(words.first(length))));
        words = words.subspan(length);
    }
    globalCount_ =
        std::ranges::find(instructions_, spv::OpFunction, &SpirvInstruction::opcode) - instructions_.begin();
}

void Module::index(const SpirvInstruction& in) {
    // Debug info that takes the code's id loses it, and is found malformed when it is read.
    if (in.id != 0) {
        const auto [entry, isNew] = definitions_.try_emplace(in.id, instructions_.size() - 1);
        if (!isNew && setOf(instructions_[entry->second]) == InstructionSet::DebugInfo)
            entry->second = instructions_.size() - 1;
        else if (!isNew && setOf(in) != InstructionSet::DebugInfo)
            fail("invalid-module", "%{} is defined twice", in.id);
    }
    switch (in.opcode) {
    case spv::OpName:
        if (in.size() > 1)
            names_[{in[0], noMember}] = in.stringAt(1);
        break;
    case spv::OpMemberName:
        if (in.size() > 2)
            names_[{in[0], in[1]}] = in.stringAt(2);
        break;
    case spv::OpDecorate: decorations_[{in[0], noMember}][in[1]] = in.size() > 2 ? in[2] : 0; break;
    case spv::OpMemberDecorate: decorations_[{in[0], in[1]}][in[2]] = in.size() > 3 ? in[3] : 0; break;
    case spv::OpExtInstImport: sets_[in.id] = setNamed(in.stringAt(0)); break;
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate: {
        const std::map<uint32_t, uint32_t> group = decorations_[{in[0], noMember}];
        const bool ofMembers = in.opcode == spv::OpGroupMemberDecorate;
        for (size_t at = 1; at < in.size(); at += ofMembers ? 2 : 1)
            decorations_[{in[at], ofMembers ? in[at + 1] : noMember}].insert(group.begin(), group.end());
        break;
    }
    case spv::OpEntryPoint: {
        const std::string name = in.stringAt(2);
        entryPoints_.push_back({enumerant<spv::ExecutionModel>(in[0]), in[1], name,
                                in.operands.subspan(std::min(in.size(), 3 + name.size() / 4))});
        break;
    }
    default: break;
    }
}

const SpirvInstruction& Module::definition(uint32_t id) const {
    const auto found = definitions_.find(id);
    if (found == definitions_.end())
        fail("invalid-module", "%{} is not defined", id);
    return instructions_[found->second];
}

std::span<const SpirvInstruction> Module::function(uint32_t id) const {
    const SpirvInstruction* const first = &definition(id);
    const SpirvInstruction* const all = instructions_.data() + instructions_.size();
    const SpirvInstruction* const end =
        std::ranges::find(first, all, spv::OpFunctionEnd, &SpirvInstruction::opcode);
    if (first->opcode != spv::OpFunction || end == all)
        fail("invalid-module", "%{} is not a function", id);
    return {first, end};
}

const EntryPoint& Module::entryPoint(spv::ExecutionModel stage, const std::string& name) const {
    for (const EntryPoint& entry : entryPoints_)
        if (entry.stage == stage && entry.name == name)
            return entry;
    fail("invalid-module", "the module has no entry point '{}' for this stage", name);
}

std::string Module::name(uint32_t id, uint32_t member) const {
    const auto found = names_.find({id, member});
    return found == names_.end() ? std::string() : found->second;
}

std::optional<uint32_t> Module::decoration(uint32_t id, spv::Decoration which, uint32_t member) const {
    const auto target = decorations_.find({id, member});
    if (target == decorations_.end())
        return std::nullopt;
    const auto found = target->second.find(which);
    return found == target->second.end() ? std::nullopt : std::optional(found->second);
}

InstructionSet Module::setOf(const SpirvInstruction& instruction) const {
    if (instruction.opcode != spv::OpExtInst)
        return InstructionSet::None;
    const auto found = sets_.find(instruction[0]);
    return found == sets_.end() ? InstructionSet::Other : found->second;
}

} // namespace reticle
