#include "frontend/module/validation.h"

#include "base/error.h"
#include "frontend/module/binary.h"
#include "frontend/module/guarded.h"
#include "frontend/module/validator.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp>

namespace reticle {
namespace {

struct Findings {
    std::string error;
    std::string unknown;
};

Findings runValidator(const Blob& module) {
    Findings findings;
    const auto note = [&](spv_message_level_t level, const char*, const spv_position_t&,
                          std::string_view text) {
        const std::string line(text.substr(0, text.find('\n')));
        if (line.find("unrecognized extension") != std::string::npos)
            findings.unknown = "the extension " + line.substr(line.rfind(' ') + 1);
        else if (level <= SPV_MSG_ERROR && findings.error.empty())
            findings.error = line;
    };
    spvtools::ValidatorOptions options;
    // Which layouts are allowed is a matter of the device's features.
    options.SetSkipBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    // Unoptimized HLSL passes buffers by pointer. The GPU replay legalizes it.
    options.SetBeforeHlslLegalization(true);
    if (!passesValidator(SPV_ENV_UNIVERSAL_1_6, module.as<uint32_t>(), options, note) &&
        findings.error.empty())
        findings.error = "the validator gave no reason";
    return findings;
}

// Each is tried alone, since the validator names an unknown extension only if it can parse the module.
std::string unknownExtensionIn(const Blob& module) {
    for (const ModuleInstruction& instruction : declarationsOf(module))
        if (instruction.opcode == spv::OpExtension)
            if (Findings findings = runValidator(moduleWith(module, {&instruction, 1}));
                !findings.unknown.empty())
                return std::move(findings.unknown);
    return {};
}

} // namespace

std::optional<std::string> validateModule(const std::string& name, const Blob& module) {
    const Blob plain = withoutDebugInfo(module);
    const std::string error = guardedOnModule("SPIRV-Tools", name, [&] { return runValidator(plain).error; });
    if (error.empty())
        return std::nullopt;
    const std::string unknown =
        guardedOnModule("SPIRV-Tools", name, [&] { return unknownExtensionIn(plain); });
    if (unknown.empty())
        failAt("compile-error", name, 0, "the SPIR-V module is invalid: " + error);
    return fmt::format("the module was not validated, since SPIRV-Tools {} does not know {}",
                       spvSoftwareVersionString(), unknown);
}

} // namespace reticle
