#include "frontend/dialect/refusal.h"

#include "base/error.h"

#include <algorithm>

namespace reticle::glsl {
namespace {

struct UnsupportedKind {
    const char* name;
    std::string_view inExtension; // Part of each of its extensions' names.
    std::vector<std::string_view> words;
};

const UnsupportedKind unsupportedKinds[] = {
    {"mesh and task shaders", "_mesh_shader", {"max_primitives", "EmitMeshTasksEXT", "gl_TaskCountNV"}},
    {"ray-tracing shaders and ray queries",
     "_ray_",
     {"accelerationStructureEXT", "accelerationStructureNV", "rayPayloadInEXT", "rayPayloadInNV",
      "callableDataInEXT", "hitAttributeEXT", "gl_LaunchIDEXT"}},
    {"cooperative matrices and vectors",
     "_cooperative_",
     {"coopmat", "fcoopmatNV", "icoopmatNV", "ucoopmatNV", "coopvecNV"}},
};

// What a shader can use in its place, or null for a word that is supported.
const char* substituteFor(const Token& word) {
    const auto startsWithAny = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](std::string_view stem) { return word.text.starts_with(stem); });
    };
    if (startsWithAny({"gl_ModelView", "gl_ProjectionMatrix", "gl_TextureMatrix", "gl_NormalMatrix",
                       "gl_LightSource", "gl_LightModel", "gl_FrontMaterial", "gl_BackMaterial",
                       "gl_FrontLight"}) ||
        word.isAnyOf({"gl_Fog", "subroutine"}))
        return "a uniform";
    if (startsWithAny({"gl_MultiTexCoord"}) ||
        word.isAnyOf(
            {"gl_Vertex", "gl_Normal", "gl_Color", "gl_SecondaryColor", "gl_FrontColor", "gl_BackColor"}))
        return "an attribute or a varying";
    if (word.isAnyOf({"sampler2DRect", "isampler2DRect", "usampler2DRect", "sampler2DRectShadow"}))
        return "a sampler2D";
    return word == "atomic_uint" ? "a storage buffer" : nullptr;
}

} // namespace

void refuseFixedFunction(TokenSpan code) {
    for (const Token& token : code)
        if (const char* substitute = token.text.size() > 5 ? substituteFor(token) : nullptr)
            throw SyntaxError{
                token.place, fmt::format("{} is not supported; use {} in its place", token.text, substitute)};
}

void refuseUnsupportedKinds(const Preprocessed& shader, const std::string& file, bool hasStage) {
    for (const UnsupportedKind& kind : unsupportedKinds) {
        const auto enables = [&](const Tokens& line) {
            return line.size() > 2 && line[1] == "extension" &&
                   line[2].text.find(kind.inExtension) != std::string::npos;
        };
        const auto givesAway = [&](const Token& token) {
            return std::ranges::count(kind.words, token.text) != 0;
        };
        if (std::ranges::any_of(shader.directives, enables) &&
            (!hasStage || std::ranges::any_of(shader.code, givesAway)))
            failAt("unsupported", file, 0, fmt::format("{} are not supported", kind.name));
    }
}

} // namespace reticle::glsl
