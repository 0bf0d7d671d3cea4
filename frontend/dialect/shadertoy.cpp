#include "frontend/dialect/shadertoy.h"

#include "frontend/dialect/detect.h"
#include "frontend/glsl/syntax.h"

#include <algorithm>
#include <set>

namespace reticle::glsl {
namespace {

constexpr std::string_view siteUniforms = R"(
    uniform vec3 iResolution;
    uniform float iTime;
    uniform float iTimeDelta;
    uniform int iFrame;
    uniform float iFrameRate;
    uniform vec4 iMouse;
    uniform vec4 iDate;
    uniform float iSampleRate;
    uniform float iChannelTime[4];
    uniform vec3 iChannelResolution[4];
)";

// The inverse of the table by which Vulkan and OpenGL choose a cube's face and its coordinates.
constexpr std::string_view rayThroughFace = R"(
    uniform ivec2 reticle_face;
    vec3 reticle_ray() {
        vec2 p = 2.0 * gl_FragCoord.xy / reticle_face.y - 1.0;
        return normalize(vec3[](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y),
                                vec3(p.x, -1, -p.y), vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1))[reticle_face.x]);
    }
)";

// The site paints a pixel whose assertion fails red, green, blue or yellow, by the assertion's number.
constexpr std::string_view siteAssertion = R"(
    int reticle_alarm = -1;
    void st_assert(bool holds, int number) {
        if (!holds) reticle_alarm = max(reticle_alarm, int(min(uint(number), 3u)));
    }
    void st_assert(bool holds) { st_assert(holds, 0); }
)";
constexpr std::string_view paintAlarm = R"(
    if (reticle_alarm >= 0) reticle_color =
        vec4(reticle_alarm % 3 == 0, reticle_alarm % 2, reticle_alarm == 2, 1);
)";

Tokens siteDeclarations(TokenSpan code, const ShadertoyPass& pass) {
    std::string text(siteUniforms);
    if (std::ranges::count(code, "iGlobalTime", &Token::text) > 0)
        text += "uniform float iGlobalTime;";
    for (size_t i = 0; i < pass.channels.size(); i++) {
        const VkImageViewType type = pass.channels[i];
        text += fmt::format("uniform sampler{} iChannel{};",
                            type == VK_IMAGE_VIEW_TYPE_CUBE ? "Cube"
                            : type == VK_IMAGE_VIEW_TYPE_3D ? "3D"
                                                            : "2D",
                            i);
    }

    // A copy that was made to run elsewhere often declares some of these itself.
    std::set<std::string> declared;
    for (const Global& global : parseGlobals(code))
        if (global.declaration)
            for (const Declarator& declarator : global.declaration->declarators)
                declared.insert(declarator.name().text);
    const Tokens all = tokenize(text, -1);
    Tokens missing;
    for (const Global& uniform : parseGlobals(all))
        if (!declared.contains(uniform.declaration->declarators[0].name().text))
            append(missing, spell(uniform.tokens));
    return missing;
}

} // namespace

void wrapShadertoy(Translation& translation, const ShadertoyPass& pass) {
    const std::string& entry = translation.entryFunction;
    const std::vector<Global> globals = parseGlobals(translation.code);
    const FunctionDefinition* function = findFunction(globals, entry);
    const bool named =
        function != nullptr && !function->parameters.empty() && !function->parameters[0].declarators.empty();
    translation.shownNames["reticle_color"] =
        named ? function->parameters[0].declarators[0].name().text : "fragColor";

    const bool isCube = entry == "mainCubemap";
    Tokens code = siteDeclarations(translation.code, pass);
    append(code, "layout(location = 0) out vec4 reticle_color;");
    append(code, isCube ? rayThroughFace : "");
    const bool asserts =
        findCall(translation.code, "st_assert") && findFunction(globals, "st_assert") == nullptr;
    append(code, asserts ? siteAssertion : "");
    append(code, translation.code);
    append(code, "void main() {");
    append(
        code,
        fmt::format("{}(reticle_color, gl_FragCoord.xy{});", entry, isCube ? ", vec3(0), reticle_ray()" : ""),
        findCall(translation.code, entry).value_or(Place()));
    append(code, asserts ? paintAlarm : "");
    append(code, "}");
    translation.code = std::move(code);
}

} // namespace reticle::glsl
