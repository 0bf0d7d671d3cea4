#include "replay/gpu/worker/prepare/module.h"

#include "base/error.h"
#include "frame/encoding/instructions.h"
#include "replay/gpu/worker/prepare/legalize.h"
#include "replay/gpu/worker/prepare/spirv_environment.h"

#include <spirv-tools/libspirv.hpp>

#include <algorithm>

namespace reticle {
namespace {

constexpr uint32_t opExtInstWithForwardRefs = 4433;
constexpr uint32_t spirv16 = 0x10600;

bool isDebugSet(const std::string& name) {
    return name.starts_with("NonSemantic.") || name == "DebugInfo" || name == "OpenCL.DebugInfo.100";
}

bool isDebugExtension(const std::string& name) {
    return name.starts_with("SPV_GOOGLE_") || name == "SPV_KHR_non_semantic_info" ||
           name == "SPV_KHR_relaxed_extended_instruction";
}

std::set<uint32_t> debugIds(const std::vector<RawInstruction>& instructions) {
    std::set<uint32_t> ids;
    for (const RawInstruction& instruction : instructions) {
        const uint32_t opcode = instruction.opcode();
        if (opcode == spv::OpString || (opcode == spv::OpExtInstImport && isDebugSet(instruction.textAt(2))))
            ids.insert(instruction[1]);
        else if ((opcode == spv::OpExtInst || opcode == opExtInstWithForwardRefs) &&
                 ids.contains(instruction[3]))
            ids.insert(instruction[2]);
    }
    return ids;
}

bool isDebugInstruction(const RawInstruction& instruction, const std::set<uint32_t>& ids) {
    switch (instruction.opcode()) {
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpString:
    case spv::OpLine:
    case spv::OpNoLine:
    case spv::OpModuleProcessed:
    case spv::OpDecorateString:
    case spv::OpMemberDecorateString: return true;
    case spv::OpDecorateId: return instruction[2] == spv::DecorationCounterBuffer;
    case spv::OpExtension: return isDebugExtension(instruction.textAt(1));
    case spv::OpName:
    case spv::OpDecorate:
    case spv::OpExtInstImport: return ids.contains(instruction[1]);
    case spv::OpExtInst:
    case opExtInstWithForwardRefs: return ids.contains(instruction[2]);
    default: return false;
    }
}

// With full debug info, glslang writes no OpSource, but it always marks the entry function's name.
bool showsHlsl(const RawInstruction& instruction) {
    return (instruction.opcode() == spv::OpSource && instruction[1] == spv::SourceLanguageHLSL) ||
           (instruction.opcode() == spv::OpName && instruction.textAt(2).starts_with('@'));
}

// A module of one instruction, through which SPIRV-Tools can be asked about that instruction alone.
std::vector<uint32_t> moduleOf(const RawInstruction& instruction) {
    std::vector<uint32_t> module{spv::MagicNumber, 0x10000, 0, 1, 0};
    module.insert(module.end(), instruction.words.begin(), instruction.words.end());
    return module;
}

std::string capabilityName(const RawInstruction& declaration) {
    std::string text;
    if (!spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Disassemble(moduleOf(declaration), &text))
        return std::to_string(declaration[1]);
    const size_t start = text.rfind(' ') + 1;
    return text.substr(start, text.find('\n', start) - start);
}

void requireDeclared(const RawInstruction& instruction, const Abilities& abilities, const std::string& user) {
    const bool isCapability = instruction.opcode() == spv::OpCapability;
    if (!isCapability && instruction.opcode() != spv::OpExtension)
        return;
    const std::string name =
        isCapability ? "the SPIR-V capability " + capabilityName(instruction) : instruction.textAt(1);
    const char* enablers = isCapability ? enablersOfCapability(instruction[1]) : enablersOfExtension(name);
    if (enablers == nullptr)
        fail("unsupported", "{} uses {}, which the GPU replay does not support", user, name);
    abilities.require(enablers, fmt::format("{}, for {},", user, name));
}

struct Verdict {
    bool isValid = false;
    std::string messages;
};

Verdict validateFor(spv_target_env rules, std::span<const uint32_t> module, const Abilities& abilities) {
    Verdict verdict;
    spvtools::Context context(rules);
    context.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                                   const char* text) { verdict.messages += text; });
    spvtools::ValidatorOptions options;
    options.SetUniformBufferStandardLayout(abilities.has("uniformBufferStandardLayout"));
    options.SetScalarBlockLayout(abilities.has("scalarBlockLayout"));
    options.SetWorkgroupScalarBlockLayout(abilities.has("workgroupMemoryExplicitLayoutScalarBlockLayout"));
    options.SetAllowLocalSizeId(abilities.has("maintenance4"));
    spv_const_binary_t binary{module.data(), module.size()};
    verdict.isValid = spvValidateWithOptions(context.CContext(), options, &binary, nullptr) == SPV_SUCCESS;
    verdict.messages.erase(verdict.messages.find_last_not_of("\n ") + 1);
    return verdict;
}

Verdict validateModule(std::span<const uint32_t> module, const Abilities& abilities) {
    Verdict verdict = validateFor(abilities.has("VK_VERSION_1_3") ? SPV_ENV_VULKAN_1_3 : SPV_ENV_VULKAN_1_2,
                                  module, abilities);
    // Naga and older compilers give offsets and strides to local and shared variables. Vulkan has since
    // forbidden that, but drivers ignore them.
    const bool hasIdleLayout =
        verdict.messages.find("Invalid explicit layout decorations") != std::string::npos;
    return hasIdleLayout ? validateFor(SPV_ENV_UNIVERSAL_1_6, module, abilities) : verdict;
}

bool isUnknownToValidator(const RawInstruction& instruction, const Abilities& abilities) {
    return instruction.opcode() == spv::OpExtension &&
           validateModule(moduleOf(instruction), abilities).messages.find("unrecognized extension") !=
               std::string::npos;
}

} // namespace

std::vector<uint32_t> moduleForDriver(const Shader& shader, const Abilities& abilities) {
    const std::string user = nameForMessage("shader", shader.label);
    const std::span<const uint32_t> words = shader.spirv.as<uint32_t>();
    std::vector<RawInstruction> instructions = instructionsOf(words, user);
    if (words[1] > (abilities.has("VK_VERSION_1_3") ? spirv16 : spirv16 - 0x100))
        abilities.refuse(fmt::format("SPIR-V {}.{}", words[1] >> 16, (words[1] >> 8) & 0xFF), user);

    const bool isHlsl = std::ranges::any_of(instructions, showsHlsl);
    const std::set<uint32_t> ids = debugIds(instructions);
    std::erase_if(instructions, [&](const RawInstruction& one) { return isDebugInstruction(one, ids); });
    std::vector<uint32_t> module(words.begin(), words.begin() + spirvHeaderWords);
    for (const RawInstruction& instruction : instructions) {
        requireDeclared(instruction, abilities, user);
        module.insert(module.end(), instruction.words.begin(), instruction.words.end());
    }

    const Verdict verdict = validateModule(module, abilities);
    if (isHlsl && !verdict.isValid)
        if (std::vector<uint32_t> legal = legalized(module);
            !legal.empty() && validateModule(legal, abilities).isValid)
            return legal;
    const auto isUnknown = [&](const RawInstruction& one) { return isUnknownToValidator(one, abilities); };
    if (!verdict.isValid && std::ranges::none_of(instructions, isUnknown))
        fail("invalid-spirv", "{} is not valid: {}", user, verdict.messages);
    return module;
}

} // namespace reticle
