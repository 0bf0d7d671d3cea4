#include "frontend/module/binary.h"

#include "base/error.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <cstring>
#include <set>

namespace reticle {
namespace {

constexpr size_t moduleHeaderWords = 5;
constexpr uint32_t opExtInstWithForwardRefs = 4433; // Newer than the oldest headers that Reticle builds with.
constexpr std::string_view generatedMark = "reticle_generated";

std::vector<ModuleInstruction> splitUntil(const Blob& module, uint32_t lastOpcode) {
    std::vector<ModuleInstruction> instructions;
    std::span<const uint32_t> rest = module.as<uint32_t>();
    for (rest = rest.subspan(std::min(moduleHeaderWords, rest.size())); !rest.empty();) {
        const size_t length = rest[0] >> spv::WordCountShift;
        const uint32_t opcode = rest[0] & spv::OpCodeMask;
        if (length == 0 || length > rest.size() || opcode == lastOpcode)
            break;
        instructions.push_back({opcode, rest.first(length)});
        rest = rest.subspan(length);
    }
    return instructions;
}

bool isDebugSet(const std::string& name) {
    return name.starts_with("NonSemantic.Shader.DebugInfo") || name == "OpenCL.DebugInfo.100" ||
           name == "DebugInfo";
}

} // namespace

std::string ModuleInstruction::text(size_t index) const {
    if (index + 1 >= words.size())
        return {};
    const auto* const start = reinterpret_cast<const char*>(&words[index + 1]);
    return {start, ::strnlen(start, (words.size() - index - 1) * 4)};
}

bool isSpirv(std::span<const std::byte> bytes) {
    uint32_t first = 0;
    if (bytes.size() >= sizeof first)
        std::memcpy(&first, bytes.data(), sizeof first);
    return first == spv::MagicNumber || __builtin_bswap32(first) == spv::MagicNumber;
}

Blob moduleFromBytes(const std::string& name, std::span<const std::byte> bytes) {
    const auto refuse = [&](const std::string& reason) { failAt("compile-error", name, 0, reason); };
    if (!isSpirv(bytes))
        refuse(bytes.empty()
                   ? "the file is empty"
                   : "this is not a SPIR-V module: it does not start with the magic number 0x07230203");
    if (bytes.size() % 4 != 0 || bytes.size() < moduleHeaderWords * 4)
        refuse(fmt::format("the SPIR-V module is cut short: it has {} bytes", bytes.size()));
    std::vector<uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    if (words[0] != spv::MagicNumber)
        std::ranges::transform(words, words.begin(), [](uint32_t word) { return __builtin_bswap32(word); });

    Blob module = Blob::copyOf(words);
    size_t whole = moduleHeaderWords;
    for (const ModuleInstruction& instruction : allInstructionsOf(module))
        whole += instruction.words.size();
    if (whole != words.size())
        refuse(fmt::format("the SPIR-V module is cut short or damaged at byte {}", whole * 4));
    return module;
}

std::vector<ModuleInstruction> allInstructionsOf(const Blob& module) {
    return splitUntil(module, spv::OpMax);
}

std::vector<ModuleInstruction> declarationsOf(const Blob& module) {
    return splitUntil(module, spv::OpFunction);
}

Blob moduleWith(const Blob& header, std::span<const ModuleInstruction> instructions) {
    const std::span<const uint32_t> old = header.as<uint32_t>();
    std::vector<uint32_t> words(old.begin(), old.begin() + std::min(moduleHeaderWords, old.size()));
    for (const ModuleInstruction& instruction : instructions)
        words.insert(words.end(), instruction.words.begin(), instruction.words.end());
    return Blob::copyOf(words);
}

std::vector<uint32_t> encodeWithText(uint32_t opcode, std::vector<uint32_t> operands, std::string_view text) {
    const size_t start = operands.size();
    operands.resize(start + text.size() / 4 + 1);
    std::memcpy(operands.data() + start, text.data(), text.size());
    operands.insert(operands.begin(), (operands.size() + 1) << spv::WordCountShift | opcode);
    return operands;
}

std::vector<ModuleEntry> entriesOf(const Blob& module) {
    std::vector<ModuleEntry> entries;
    // These stages' bits are in the order of SPIR-V's execution models.
    for (const ModuleInstruction& in : declarationsOf(module))
        if (in.opcode == spv::OpEntryPoint)
            entries.push_back({in.text(2), in[0] <= spv::ExecutionModelGLCompute
                                               ? static_cast<VkShaderStageFlagBits>(1U << in[0])
                                               : VK_SHADER_STAGE_ALL});
    return entries;
}

Blob withoutDebugInfo(const Blob& module) {
    std::set<uint32_t> debugSets;
    const auto isDebugInfo = [&](const ModuleInstruction& in) {
        switch (in.opcode) {
        case spv::OpExtInstImport: return isDebugSet(in.text(1)) && debugSets.insert(in[0]).second;
        case spv::OpExtension: return in.text(0) == "SPV_KHR_relaxed_extended_instruction";
        case spv::OpExtInst:
        case opExtInstWithForwardRefs: return debugSets.contains(in[2]);
        case spv::OpSource:
        case spv::OpSourceContinued:
        case spv::OpModuleProcessed:
        case spv::OpLine:
        case spv::OpNoLine: return true;
        default: return false;
        }
    };
    std::vector<ModuleInstruction> kept;
    for (const ModuleInstruction& instruction : allInstructionsOf(module))
        if (!isDebugInfo(instruction))
            kept.push_back(instruction);
    return moduleWith(module, kept);
}

Blob markedAsGenerated(const Blob& module) {
    std::vector<ModuleInstruction> instructions = allInstructionsOf(module);
    const std::vector<uint32_t> mark = encodeWithText(spv::OpSourceExtension, {}, generatedMark);
    const auto source = std::ranges::find(instructions, uint32_t{spv::OpSource}, &ModuleInstruction::opcode);
    if (source != instructions.end())
        instructions.insert(source, {spv::OpSourceExtension, mark});
    return moduleWith(module, instructions);
}

bool isGeneratedModule(const Blob& module) {
    return std::ranges::any_of(declarationsOf(module), [](const ModuleInstruction& in) {
        return in.opcode == spv::OpSourceExtension && in.text(0) == generatedMark;
    });
}

} // namespace reticle
