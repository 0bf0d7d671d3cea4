#include "frontend/dialect/detect.h"

#include "base/files.h"
#include "frontend/glsl/syntax.h"

#include <algorithm>

namespace reticle {
namespace {

struct StageNames {
    VkShaderStageFlagBits stage;
    std::vector<std::string_view> names;     // On the command line, and as extensions.
    std::vector<std::string_view> giveaways; // Words that no stage further down uses.
};

const StageNames stageNames[] = {
    {VK_SHADER_STAGE_COMPUTE_BIT,
     {"compute", "comp", "cs", "csh"},
     {"local_size_x", "local_size_y", "local_size_z", "local_size_x_id", "gl_GlobalInvocationID",
      "gl_LocalInvocationID", "gl_LocalInvocationIndex", "gl_WorkGroupID"}},
    {VK_SHADER_STAGE_GEOMETRY_BIT, {"geometry", "geom", "gs", "gsh"}, {"EmitVertex", "EmitStreamVertex"}},
    {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
     {"tesseval", "tese", "tessellation_evaluation", "tess_evaluation", "domain", "ds"},
     {"gl_TessCoord"}},
    {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
     {"tesscontrol", "tesc", "tessellation_control", "tess_control", "hull", "hs"},
     {"gl_TessLevelOuter", "gl_out"}},
    {VK_SHADER_STAGE_VERTEX_BIT,
     {"vertex", "vert", "vs", "vsh"},
     {"gl_Position", "gl_VertexIndex", "gl_VertexID"}},
    {VK_SHADER_STAGE_FRAGMENT_BIT,
     {"fragment", "frag", "fs", "fsh", "pixel", "ps"},
     {"gl_FragCoord", "gl_FragColor", "gl_FragData", "gl_FragDepth", "discard"}},
};

std::optional<VkShaderStageFlagBits> findStage(std::string_view name) {
    for (const StageNames& entry : stageNames)
        if (std::ranges::count(entry.names, name) > 0)
            return entry.stage;
    return std::nullopt;
}

} // namespace

Dialect dialectNamed(const std::string& name) {
    if (name == "vulkan")
        return Dialect::Vulkan;
    if (name == "shadertoy")
        return Dialect::Shadertoy;
    if (name != "opengl" && name != "webgl" && name != "gl" && name != "sandbox")
        fail("bad-input", "no dialect '{}'; there are vulkan, opengl, webgl, sandbox and shadertoy", name);
    return Dialect::OpenGl;
}

VkShaderStageFlagBits stageNamed(const std::string& name) {
    if (const auto stage = findStage(name))
        return *stage;
    fail("bad-input",
         "no stage '{}'; there are fragment, compute, vertex, geometry, tesscontrol and tesseval", name);
}

std::string_view nameOfStage(VkShaderStageFlagBits stage) {
    const auto* const found = std::ranges::find(stageNames, stage, &StageNames::stage);
    return found == std::end(stageNames) ? "another stage" : found->names.front();
}

std::optional<VkShaderStageFlagBits> stageOfPath(const std::string& path) {
    std::string extension = extensionOf(path);
    if (extension == ".glsl" || extension == ".hlsl")
        extension = extensionOf(path.substr(0, path.size() - extension.size()));
    return extension.empty() ? std::nullopt : findStage(extension.substr(1));
}

namespace glsl {
namespace {

bool hasVulkanWords(TokenSpan code) {
    for (size_t i = 0; i + 1 < code.size(); i++) {
        if (code[i].isAnyOf({"gl_VertexIndex", "gl_InstanceIndex", "subpassLoad"}))
            return true;
        if (code[i] != "layout" || code[i + 1] != "(")
            continue;
        const TokenSpan qualifiers = insideGroup(code, i + 1);
        for (const Token& qualifier : qualifiers)
            if (qualifier.isAnyOf({"set", "push_constant", "constant_id", "local_size_x_id"}))
                return true;
        i += qualifiers.size();
    }
    return false;
}

bool hasOpenGlHabits(TokenSpan code) {
    const auto isOpenGlName = [](const Token& token) {
        return token.isAnyOf(
            {"gl_FragColor", "gl_FragData", "gl_VertexID", "gl_InstanceID", "varying", "attribute"});
    };
    const auto isLooseUniform = [](const Global& global) {
        const std::optional<Declaration>& declared = global.declaration;
        return declared && declared->has("uniform") && !declared->declarators.empty() &&
               !declared->isBlock() && (!declared->isOpaque() || !declared->has("layout"));
    };
    return std::ranges::any_of(code, isOpenGlName) || findCall(code, "texture2D") ||
           std::ranges::any_of(parseGlobals(code), isLooseUniform);
}

} // namespace

std::optional<Place> findCall(TokenSpan code, std::string_view name) {
    for (size_t i = 0; i + 1 < code.size(); i++)
        if (code[i] == name && code[i + 1] == "(")
            return code[i].place;
    return std::nullopt;
}

Dialect detectDialect(TokenSpan code, const Version& version) {
    if (findCall(code, "mainImage") && !findCall(code, "main"))
        return Dialect::Shadertoy;
    const bool mayBeVulkan = version.number >= 450 || hasVulkanWords(code);
    return mayBeVulkan && !hasOpenGlHabits(code) ? Dialect::Vulkan : Dialect::OpenGl;
}

std::optional<VkShaderStageFlagBits> detectStage(const Preprocessed& shader) {
    for (const Tokens& pragma : shader.directives)
        if (pragma.size() == 6 && pragma[2] == "shader_stage")
            return findStage(pragma[4].text);
    for (const StageNames& entry : stageNames)
        for (const Token& token : shader.code)
            if (std::ranges::count(entry.giveaways, token.text) > 0)
                return entry.stage;
    for (const Global& global : parseGlobals(shader.code))
        if (global.declaration && global.declaration->has("out"))
            return VK_SHADER_STAGE_FRAGMENT_BIT;
    return std::nullopt;
}

} // namespace glsl
} // namespace reticle
