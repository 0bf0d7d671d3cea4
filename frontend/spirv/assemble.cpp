#include "frontend/spirv/assemble.h"

#include "frontend/module/binary.h"
#include "frontend/module/guarded.h"
#include "frontend/module/validator.h"
#include "frontend/spirv/assembly_text.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>
#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <bit>
#include <optional>

namespace reticle {
namespace spirv {
namespace {

constexpr uint32_t firstVersion = 0x10000;
constexpr std::array environments{SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
                                  SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5,
                                  SPV_ENV_UNIVERSAL_1_6};
constexpr size_t versionWord = 1;

struct Complaint {
    spv_position_t position{};
    std::string message;
};

// What follows the first line is the instruction, unless that line announces a list.
std::string gistOf(std::string_view message) {
    const size_t end = message.find('\n');
    std::string gist(message.substr(0, end));
    if (gist.ends_with(':') && end != std::string_view::npos) {
        const std::string_view list = message.substr(end + 1);
        gist.append(" ").append(list.substr(0, list.find('\n')));
    }
    return gist;
}

// Keeps the first message that is at least as grave as `level`.
spvtools::MessageConsumer keepFirst(Complaint& complaint, spv_message_level_t level = SPV_MSG_ERROR) {
    return [&complaint, level](spv_message_level_t given, const char*, const spv_position_t& position,
                               std::string_view text) {
        if (given <= level && complaint.message.empty())
            complaint = {position, gistOf(text)};
    };
}

size_t minorVersion(uint32_t version) {
    return std::min<size_t>(version >> 8 & 0xff, environments.size() - 1);
}

std::optional<std::vector<uint32_t>> assembleText(const std::string& text, Complaint& complaint,
                                                  uint32_t options = SPV_TEXT_TO_BINARY_OPTION_NONE) {
    spvtools::SpirvTools tools(environments.back());
    tools.SetMessageConsumer(keepFirst(complaint));
    std::vector<uint32_t> words;
    return tools.Assemble(text, &words, options) ? std::optional(std::move(words)) : std::nullopt;
}

bool validate(const std::vector<uint32_t>& words, Complaint& complaint,
              spv_message_level_t level = SPV_MSG_ERROR) {
    spvtools::ValidatorOptions options;
    // Which layouts are allowed is a matter of the device's features.
    options.SetSkipBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    return passesValidator(environments[minorVersion(words[versionWord])], words, options,
                           keepFirst(complaint, level));
}

std::optional<Statement> findUnknownExtension(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
        if (statement.opcode != "OpExtension" || statement.operands.empty())
            continue;
        Complaint complaint;
        if (const auto words = assembleText(fmt::format("OpExtension {}", statement.operands[0]), complaint))
            validate(*words, complaint, SPV_MSG_WARNING);
        if (complaint.message.find("unrecognized extension") != std::string::npos)
            return statement;
    }
    return std::nullopt;
}

struct Verdict {
    uint32_t version = 0;
    std::optional<Complaint> complaint;
};

// A complaint that another version would not get says least. Of the rest, the one furthest in says most.
std::pair<bool, size_t> worthOf(const Complaint& complaint) {
    const std::string& message = complaint.message;
    // An old validator calls an opcode or an operand invalid when it is only of another version.
    const bool isOfVersion =
        message.find("SPIR-V version") != std::string::npos || message.starts_with("Invalid opcode") ||
        (message.starts_with("Invalid ") && message.find(" operand: ") != std::string::npos);
    return {!isOfVersion, complaint.position.index};
}

// If no version is valid, the best is the one with the most telling complaint.
Verdict findVersion(std::vector<uint32_t> words, uint32_t leastVersion) {
    Verdict best;
    for (size_t minor = minorVersion(leastVersion); minor < environments.size(); ++minor) {
        words[versionWord] = firstVersion | minor << 8;
        Complaint complaint;
        if (validate(words, complaint))
            return {words[versionWord]};
        if (!best.complaint || worthOf(complaint) > worthOf(*best.complaint))
            best = {words[versionWord], complaint};
    }
    return best;
}

AssembledModule assemble(const SourceFile& source, int firstLine, uint32_t leastVersion) {
    const std::vector<Statement> statements = splitStatements(source.text, firstLine);
    Complaint complaint;
    std::optional<std::vector<uint32_t>> words = assembleText(source.text, complaint);
    if (!words) {
        if (const auto extension = findUnknownExtension(statements))
            failAt("unsupported", source.name, extension->line,
                   fmt::format("SPIRV-Tools {} does not know the extension {}", spvSoftwareVersionString(),
                               extension->operands[0]));
        failAt("compile-error", source.name, firstLine + static_cast<int>(complaint.position.line),
               complaint.message);
    }
    // An old validator refuses much of the debug info that compilers write.
    const Blob plain = withoutDebugInfo(Blob::copyOf(*words));
    Verdict verdict = findVersion({plain.as<uint32_t>().begin(), plain.as<uint32_t>().end()}, leastVersion);
    if (verdict.complaint)
        verdict = findVersion(*words, leastVersion);
    if (verdict.complaint && !findUnknownExtension(statements)) {
        // The validator counts instructions from 1.
        const size_t index = verdict.complaint->position.index - 1;
        failAt("compile-error", source.name, index < statements.size() ? statements[index].line : firstLine,
               verdict.complaint->message);
    }
    // An immediate word may be an id, which added instructions would renumber.
    const bool hasImmediates = std::ranges::any_of(statements, [](const Statement& statement) {
        return std::ranges::any_of(statement.operands,
                                   [](std::string_view word) { return word.starts_with('!'); });
    });
    (*words)[versionWord] = verdict.version;
    const Blob asWritten = Blob::copyOf(*words);
    // `print %12` must mean the text's own %12, unless the numbers are beyond what SPIR-V allows.
    constexpr size_t boundWord = 3;
    constexpr uint32_t largestBound = 0x3fffff;
    for (const uint32_t numbering :
         {SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, SPV_TEXT_TO_BINARY_OPTION_NONE}) {
        auto lined = hasImmediates
                         ? std::nullopt
                         : assembleText(withOwnLines(statements, source.name), complaint, numbering);
        if (lined && (*lined)[boundWord] <= largestBound) {
            words = std::move(lined);
            break;
        }
    }
    (*words)[versionWord] = verdict.version;
    return {asWritten, Blob::copyOf(*words)};
}

std::string disassemble(const std::string& name, const Blob& module) {
    const auto words = module.as<uint32_t>();
    Complaint complaint;
    spvtools::SpirvTools tools(environments.back());
    tools.SetMessageConsumer(keepFirst(complaint));
    std::string text;
    if (words.empty() || module.size() % sizeof(uint32_t) != 0)
        complaint.message = fmt::format("it has {} bytes", module.size());
    else if (tools.Disassemble(words.data(), words.size(), &text,
                               SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES))
        return text;
    fail("compile-error", "'{}' is not a SPIR-V module: {}", name, complaint.message);
}

Blob optimize(const Shader& shader, const std::vector<std::string>& flags) {
    // The optimizer's own passes for this leave scopes behind, on which its older versions crash.
    const std::string listing = disassemble(shader.label, shader.spirv);
    Complaint complaint;
    std::optional<std::vector<uint32_t>> words =
        assembleText(withoutSource(splitStatements(listing, 1)), complaint);
    const uint32_t version = shader.spirv.as<uint32_t>()[versionWord];
    spvtools::Optimizer optimizer(environments[minorVersion(version)]);
    optimizer.SetMessageConsumer(keepFirst(complaint));
    for (const std::string& flag : flags)
        if (!optimizer.RegisterPassFromFlag(flag.starts_with('-') ? flag : "--" + flag))
            fail("bad-input", "unknown optimization '{}'", flag);
    if (words)
        (*words)[versionWord] = version;
    std::vector<uint32_t> optimized;
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    if (!words || !validate(*words, complaint) ||
        !optimizer.Run(words->data(), words->size(), &optimized, options))
        fail("compile-error", "cannot optimize the shader: {}", complaint.message);
    return Blob::copyOf(optimized);
}

} // namespace
} // namespace spirv

AssembledModule assembleModule(const SourceFile& source, int firstLine, uint32_t leastVersion) {
    return guardedOnModule("SPIRV-Tools", source.name,
                           [&] { return spirv::assemble(source, firstLine, leastVersion); });
}

Shader assembleSpirv(const SourceFile& source, int firstLine, uint32_t leastVersion) {
    return {source.name, assembleModule(source, firstLine, leastVersion).withOwnLines, {source}};
}

Shader shaderOfModule(const std::string& name, const Blob& module) {
    const SourceFile listing{.name = name + ".spvasm", .text = guardedOnModule("SPIRV-Tools", name, [&] {
                                                           return spirv::disassemble(name, module);
                                                       })};
    return assembleSpirv(listing, 1, module.as<uint32_t>()[spirv::versionWord]);
}

Shader optimizeSpirv(const Shader& shader, const std::vector<std::string>& flags) {
    const Blob module =
        guardedOnModule("SPIRV-Tools", shader.label, [&] { return spirv::optimize(shader, flags); });
    Shader optimized = shaderOfModule(shader.label + ".optimized", module);
    optimized.label = shader.label;
    return optimized;
}

std::vector<std::string> entryPointsOf(const Blob& module, VkShaderStageFlagBits stage) {
    constexpr size_t headerWords = 5;
    // These stages' bits are in the order of SPIR-V's execution models.
    const uint32_t model = std::countr_zero(static_cast<uint32_t>(stage));
    std::vector<std::string> names;
    for (auto rest = module.as<uint32_t>().subspan(headerWords); !rest.empty();
         rest = rest.subspan(rest[0] >> spv::WordCountShift))
        if ((rest[0] & spv::OpCodeMask) == spv::OpEntryPoint && rest[1] == model)
            names.emplace_back(reinterpret_cast<const char*>(&rest[3]));
    return names;
}

} // namespace reticle
