#include "frontend/hlsl/compiler_messages.h"
#include "frontend/hlsl/compilers.h"
#include "frontend/module/validation.h"
#include "frontend/preprocessor/source_set.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/build_info.h>

#include <algorithm>
#include <bit>
#include <list>
#include <set>

namespace reticle {
namespace {

// Older versions crash on much HLSL when asked for scopes and variables, so they give only lines and names.
constexpr bool givesFullDebugInfo = GLSLANG_VERSION_MAJOR >= 15;

class SourceSetIncluder : public glslang::TShader::Includer {
public:
    explicit SourceSetIncluder(glsl::SourceSet& sources) : sources_(sources) {}

    IncludeResult* includeSystem(const char* name, const char* includer, size_t depth) override {
        constexpr size_t deepest = 64;
        const std::vector<SourceFile>& files = sources_.files();
        const size_t from =
            std::ranges::find(files, std::string(includer), &SourceFile::name) - files.begin();
        const std::optional<int> found =
            depth > deepest ? std::nullopt
                            : sources_.find(name, from < files.size() ? static_cast<int>(from) : 0);
        if (!found)
            return nullptr;
        // glslang passes over #pragma once.
        const SourceFile& file = files[*found];
        const bool isSpent =
            file.text.find("#pragma once") != std::string::npos && !once_.insert(*found).second;
        const std::string& text = texts_.emplace_back(isSpent ? "" : file.text);
        return &results_.emplace_back(file.name, text.data(), text.size(), nullptr);
    }
    void releaseInclude(IncludeResult* /*result*/) override {}

private:
    glsl::SourceSet& sources_;
    std::set<int> once_;
    std::list<std::string> texts_;
    std::list<IncludeResult> results_;
};

void configureForHlsl(glslang::TShader& shader, const HlslJob& job) {
    [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
    // Wave intrinsics need SPIR-V 1.3.
    const uint32_t version = std::max<uint32_t>(job.request.spirvVersion, glslang::EShTargetSpv_1_3);
    shader.setEnvInput(glslang::EShSourceHlsl, shader.getStage(), glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, version > glslang::EShTargetSpv_1_3
                                                      ? glslang::EShTargetVulkan_1_3
                                                      : glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, static_cast<glslang::EShTargetLanguageVersion>(version));
    shader.setEntryPoint(job.entry.name.c_str());
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
    shader.setDebugInfo(givesFullDebugInfo);
}

// glslang accepts some HLSL that it cannot translate, such as matrices of integers.
void requireValidOutput(const std::string& name, const Blob& module) {
    try {
        validateModule(name, module);
    } catch (const Error& error) {
        failAt("unsupported", name, 0,
               fmt::format("glslang cannot translate this HLSL, though dxc may ({})",
                           error.diagnostics().at(0).message));
    }
}

} // namespace

CompiledShader compileWithGlslang(const HlslJob& job) {
    const SourceFile& main = job.request.source;
    glsl::SourceSet sources(job.options, job.request.includes);
    sources.add(main);
    SourceSetIncluder includer(sources);
    // These stages' bits are in the order of glslang's.
    glslang::TShader shader(static_cast<EShLanguage>(std::countr_zero<uint32_t>(job.entry.stage)));
    configureForHlsl(shader, job);
    const char* text = main.text.c_str();
    const char* name = main.name.c_str();
    shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
    std::string preamble;
    for (const NamedText& define : job.options.defines)
        preamble += fmt::format("#define {} {}\n", define.name, define.text);
    shader.setPreamble(preamble.c_str());

    const auto rules = static_cast<EShMessages>(
        EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslOffsets | EShMsgHlslLegalization |
        EShMsgDebugInfo | (job.wants16BitTypes() ? EShMsgHlslEnable16BitTypes : EShMsgDefault));
    glslang::TProgram program;
    program.addShader(&shader);
    const bool succeeded = shader.parse(GetDefaultResources(), 100, false, rules, includer) &&
                           program.link(rules) && program.mapIO();
    const std::string log = std::string(shader.getInfoLog()) + program.getInfoLog();
    std::vector<Diagnostic> diagnostics = diagnosticsInLog(log, main.name);
    if (log.find("Entry point not found") != std::string::npos &&
        std::ranges::none_of(diagnostics, &Diagnostic::isError))
        failAt("bad-input", main.name, 0, fmt::format("there is no function '{}'", job.entry.name));
    if (!succeeded && std::ranges::none_of(diagnostics, &Diagnostic::isError))
        diagnostics.push_back({main.name, 0, "glslang failed: " + log});
    if (!succeeded)
        throw Error("compile-error", std::move(diagnostics));

    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    options.emitNonSemanticShaderDebugInfo = givesFullDebugInfo;
    std::vector<uint32_t> words;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), words, &logger, &options);
    const Blob module = Blob::copyOf(words);
    requireValidOutput(main.name, module);
    return {.shader = {main.name, module, sources.files()},
            .warnings = std::move(diagnostics),
            .stage = job.entry.stage,
            .entry = job.entry.name,
            .hasRegisters = true};
}

} // namespace reticle
