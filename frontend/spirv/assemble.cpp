#include "frontend/spirv/assemble.h"

#include "frontend/spirv/assembly_text.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include <algorithm>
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

// Keeps the first line of the first message that is at least as grave as `level`.
spvtools::MessageConsumer keepFirst(Complaint& complaint, spv_message_level_t level = SPV_MSG_ERROR) {
    return [&complaint, level](spv_message_level_t given, const char*, const spv_position_t& position,
                               std::string_view text) {
        if (given <= level && complaint.message.empty())
            complaint = {position, std::string(text.substr(0, text.find('\n')))};
    };
}

size_t minorVersion(uint32_t version) {
    return std::min<size_t>(version >> 8 & 0xff, environments.size() - 1);
}

std::optional<std::vector<uint32_t>> assembleText(const std::string& text, Complaint& complaint) {
    spvtools::SpirvTools tools(environments.back());
    tools.SetMessageConsumer(keepFirst(complaint));
    std::vector<uint32_t> words;
    return tools.Assemble(text, &words) ? std::optional(std::move(words)) : std::nullopt;
}

bool validate(const std::vector<uint32_t>& words, Complaint& complaint,
              spv_message_level_t level = SPV_MSG_ERROR) {
    spvtools::SpirvTools tools(environments[minorVersion(words[versionWord])]);
    tools.SetMessageConsumer(keepFirst(complaint, level));
    spvtools::ValidatorOptions options;
    // Which layouts are allowed is a matter of the device's features.
    options.SetSkipBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    return tools.Validate(words.data(), words.size(), options);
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

// If no version is valid, the best is the one at which the validator came furthest.
Verdict findVersion(std::vector<uint32_t> words, uint32_t leastVersion) {
    Verdict best;
    for (size_t minor = minorVersion(leastVersion); minor < environments.size(); ++minor) {
        words[versionWord] = firstVersion | minor << 8;
        Complaint complaint;
        if (validate(words, complaint))
            return {words[versionWord]};
        if (!best.complaint || complaint.position.index > best.complaint->position.index)
            best = {words[versionWord], complaint};
    }
    return best;
}

Shader assemble(const SourceFile& source, int firstLine, uint32_t leastVersion) {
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
    const Verdict verdict = findVersion(*words, leastVersion);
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
    if (!hasImmediates && !carriesSource(statements))
        words = assembleText(withOwnLines(statements, source.name), complaint).value_or(*words);
    (*words)[versionWord] = verdict.version;
    return {source.name, Blob::copyOf(*words), {source}};
}

} // namespace
} // namespace spirv

Shader assembleSpirv(const SourceFile& source, int firstLine, uint32_t leastVersion) {
    return spirv::assemble(source, firstLine, leastVersion);
}

Shader shaderOfModule(const std::string& name, const Blob& module) {
    const auto words = module.as<uint32_t>();
    if (words.empty() || module.size() % sizeof(uint32_t) != 0)
        fail("compile-error", "'{}' is not a SPIR-V module: it has {} bytes", name, module.size());
    spirv::Complaint complaint;
    spvtools::SpirvTools tools(spirv::environments.back());
    tools.SetMessageConsumer(spirv::keepFirst(complaint));
    SourceFile listing{.name = name + ".spvasm"};
    if (!tools.Disassemble(words.data(), words.size(), &listing.text,
                           SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES))
        fail("compile-error", "'{}' is not a SPIR-V module: {}", name, complaint.message);
    return assembleSpirv(listing, 1, words[spirv::versionWord]);
}

Blob optimizeSpirv(const Blob& module, const std::vector<std::string>& flags) {
    const auto words = module.as<uint32_t>();
    spirv::Complaint complaint;
    spvtools::Optimizer optimizer(spirv::environments[spirv::minorVersion(words[spirv::versionWord])]);
    optimizer.SetMessageConsumer(spirv::keepFirst(complaint));
    optimizer.RegisterPass(spvtools::CreateStripNonSemanticInfoPass());
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass());
    for (const std::string& flag : flags)
        if (!optimizer.RegisterPassFromFlag(flag.starts_with('-') ? flag : "--" + flag))
            fail("bad-input", "unknown optimization '{}'", flag);
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<uint32_t> optimized;
    if (!optimizer.Run(words.data(), words.size(), &optimized, options))
        fail("compile-error", "cannot optimize the shader: {}", complaint.message);
    return Blob::copyOf(optimized);
}

} // namespace reticle
