#include "frontend/glsl/glslang.h"

#include "base/error.h"
#include "base/guard/library_guard.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

namespace reticle::glsl {
namespace {

constexpr int assumedVersion = 450;
constexpr auto vulkanRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

EShLanguage languageOf(VkShaderStageFlagBits stage) {
    switch (stage) {
    case VK_SHADER_STAGE_VERTEX_BIT: return EShLangVertex;
    case VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT: return EShLangTessControl;
    case VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT: return EShLangTessEvaluation;
    case VK_SHADER_STAGE_GEOMETRY_BIT: return EShLangGeometry;
    case VK_SHADER_STAGE_FRAGMENT_BIT: return EShLangFragment;
    case VK_SHADER_STAGE_COMPUTE_BIT: return EShLangCompute;
    default: fail("unsupported", "mesh and ray tracing shaders are not supported");
    }
}

glslang::EShTargetClientVersion vulkanFor(uint32_t spirvVersion) {
    return spirvVersion >= glslang::EShTargetSpv_1_6   ? glslang::EShTargetVulkan_1_3
           : spirvVersion >= glslang::EShTargetSpv_1_5 ? glslang::EShTargetVulkan_1_2
           : spirvVersion >= glslang::EShTargetSpv_1_1 ? glslang::EShTargetVulkan_1_1
                                                       : glslang::EShTargetVulkan_1_0;
}

void configure(glslang::TShader& shader, uint32_t spirvVersion) {
    [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, vulkanFor(spirvVersion));
    shader.setEnvTarget(glslang::EShTargetSpv, static_cast<glslang::EShTargetLanguageVersion>(spirvVersion));
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
}

// Lines of the log read "ERROR: 0:12: 'x' : undeclared identifier".
void addMessages(const std::string& log, std::vector<CompilerMessage>& messages) {
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        const bool isError = line.starts_with("ERROR: ") || line.starts_with("INTERNAL ERROR: ");
        const auto says = [&](const char* words) { return line.find(words) != std::string::npos; };
        if ((!isError && !line.starts_with("WARNING: ")) || says("compilation errors.") ||
            says("compilation terminated") || says("all default precisions"))
            continue;
        CompilerMessage message{.text = line.substr(line.find(": ") + 2), .isError = isError};
        int length = 0;
        if (std::sscanf(message.text.c_str(), "%*d:%d: %n", &message.line, &length) == 1)
            message.text.erase(0, length);
        if (message.text.starts_with("'' :"))
            message.text.erase(0, message.text.find_first_not_of(' ', 4));
        message.text.erase(message.text.find_last_not_of(' ') + 1);
        messages.push_back(std::move(message));
    }
}

// An instruction that is too long for its word count throws out all that follows.
bool isWholeModule(const std::vector<uint32_t>& words) {
    size_t at = 5;
    while (at < words.size() && words[at] >> 16 != 0)
        at += words[at] >> 16;
    return at == words.size();
}

} // namespace

CompilerOutput runGlslang(const std::string& text, VkShaderStageFlagBits stage, uint32_t spirvVersion,
                          CompilerGoal goal) {
    // These outlive a crash, and so free most of the compiler's memory.
    glslang::TShader shader(languageOf(stage));
    glslang::TProgram program;
    spv::SpvBuildLogger logger;
    configure(shader, spirvVersion);
    const char* characters = text.c_str();
    shader.setStrings(&characters, 1);
    program.addShader(&shader);
    glslang::SpvOptions options;
    options.generateDebugInfo = goal == CompilerGoal::ModuleWithLines;

    CompilerOutput output;
    const std::optional<LibraryFailure> failure = runGuarded("glslang", [&] {
        output.succeeded = shader.parse(GetDefaultResources(), assumedVersion, false, vulkanRules) &&
                           program.link(vulkanRules) && program.mapIO();
        if (output.succeeded && goal != CompilerGoal::Messages)
            glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), output.spirv, &logger,
                                  &options);
    });
    if (failure)
        return {.pastLimit = !failure->crashed,
                .messages = {{.text = "the compiler cannot take this shader: " + failure->message}}};
    if (!output.spirv.empty() && !isWholeModule(output.spirv))
        return {.messages = {{.text = "something in this shader is too large for one SPIR-V instruction"}}};
    addMessages(shader.getInfoLog(), output.messages);
    addMessages(program.getInfoLog(), output.messages);
    return output;
}

bool glslangDefines(const std::string& macro, const std::string& versionLine) {
    glslang::TShader shader(EShLangFragment);
    configure(shader, glslang::EShTargetSpv_1_0);
    const std::string text = fmt::format("{}\n#ifndef {}\n#error\n#endif\n", versionLine, macro);
    const char* characters = text.c_str();
    shader.setStrings(&characters, 1);
    std::string expanded;
    glslang::TShader::ForbidIncluder includer;
    bool isDefined = false;
    const std::optional<LibraryFailure> failure = runGuarded("glslang", [&] {
        isDefined = shader.preprocess(GetDefaultResources(), assumedVersion, ENoProfile, false, false,
                                      vulkanRules, &expanded, includer);
    });
    return !failure && isDefined;
}

} // namespace reticle::glsl
