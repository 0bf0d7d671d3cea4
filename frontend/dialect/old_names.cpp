#include "frontend/dialect/old_names.h"

#include "frontend/dialect/detect.h"
#include "frontend/dialect/taken_names.h"
#include "frontend/glsl/syntax.h"

#include <algorithm>

namespace reticle::glsl {
namespace {

// One more than the highest index that the array is given. Where one is computed, at least 4.
int usedLength(TokenSpan code, std::string_view array) {
    int length = 0;
    for (size_t i = 0; i + 3 < code.size(); i++)
        if (code[i] == array)
            length = std::max(
                length,
                code[i + 2].kind == Token::Kind::Number && code[i + 3] == "]"
                    ? static_cast<int>(std::min(std::strtoul(code[i + 2].text.c_str(), nullptr, 0), 7UL)) + 1
                    : 4);
    return length;
}

// Declares the built-in variables and functions that Vulkan lacks, under disguised names.
Tokens replaceDroppedBuiltIns(Tokens& code) {
    Tokens declarations;
    const auto replace = [&](std::string_view name, bool used, const std::string& declaration) {
        if (!used)
            return;
        append(declarations, declaration);
        disguise(declarations, name);
        disguise(code, name);
    };
    const int targets = usedLength(code, "gl_FragData");
    const int coordinates = usedLength(code, "gl_TexCoord");
    replace("gl_FragColor", std::ranges::count(code, "gl_FragColor", &Token::text) > 0,
            "layout(location = 0) out vec4 gl_FragColor;");
    replace("gl_FragData", targets > 0,
            fmt::format("layout(location = 0) out vec4 gl_FragData[{}];", targets));
    replace("gl_TexCoord", coordinates > 0, fmt::format("varying vec4 gl_TexCoord[{}];", coordinates));
    replace("gl_DepthRange", std::ranges::count(code, "gl_DepthRange", &Token::text) > 0,
            "struct reticle_Range { float near, far, diff; }; const reticle_Range gl_DepthRange = "
            "reticle_Range(0, 1, 1);");
    replace("shadow2D", findCall(code, "shadow2D") && findFunction(parseGlobals(code), "shadow2D") == nullptr,
            "vec4 shadow2D(sampler2DShadow s, vec3 p) { return vec4(vec3(texture(s, p)), 1.0); }");
    return declarations;
}

void modernizeLayouts(Tokens& code) {
    for (size_t layout = 0; layout < code.size(); layout++) {
        const size_t end = code[layout] == "layout" ? skipGroup(code, layout + 1) : layout;
        for (Token& qualifier : std::span(code).subspan(layout, end - layout)) {
            if (qualifier.isAnyOf({"shared", "packed"}))
                qualifier.text = "std140";
            if (qualifier.isAnyOf({"origin_upper_left", "pixel_center_integer"}))
                throw SyntaxError{qualifier.place,
                                  fmt::format("{} is not supported in an OpenGL shader", qualifier.text)};
        }
    }
}

// Before version 130 a function's body may declare a parameter's name again.
void nestFunctionBodies(Tokens& code) {
    Tokens nested;
    for (const Global& global : parseGlobals(code)) {
        const size_t head = global.function ? global.function->head.size() : 0;
        const bool nests = global.function && !global.function->parameters.empty();
        append(nested, global.tokens.first(head));
        append(nested, nests ? "{" : "");
        append(nested, global.tokens.subspan(head));
        append(nested, nests ? "}" : "");
    }
    code = std::move(nested);
}

std::string modernSpelling(const Token& token, const Token& next, VkShaderStageFlagBits stage) {
    if (token == "attribute" || token == "varying")
        return token == "varying" && stage == VK_SHADER_STAGE_VERTEX_BIT ? "out" : "in";
    if (token == "samplerExternalOES")
        return "sampler2D";
    if (token == "gl_FragDepthEXT")
        return "gl_FragDepth";
    if (token.isAnyOf({"gl_VertexID", "gl_InstanceID"}))
        return token.text.substr(0, token.text.size() - 2) + "Index";

    const std::string function = next == "(" ? modernTextureFunction(token.text) : "";
    return function.empty() ? token.text : function;
}

} // namespace

void modernizeNames(Translation& translation, const Version& version) {
    modernizeLayouts(translation.code);
    if (version.number < 130)
        nestFunctionBodies(translation.code);
    disguiseTakenNames(translation.code, version);
    Tokens old = replaceDroppedBuiltIns(translation.code);
    append(old, translation.code);

    // Precision qualifiers go, as they do in a desktop browser, so that both back ends compute in 32 bits.
    translation.code.clear();
    for (size_t i = 0; i < old.size(); i++) {
        if (old[i] == "precision" && i + 3 < old.size() && old[i + 3] == ";") {
            i += 3;
        } else if (!old[i].isAnyOf({"lowp", "mediump", "highp"})) {
            translation.code.push_back(old[i]);
            if (i + 1 < old.size())
                translation.code.back().text = modernSpelling(old[i], old[i + 1], translation.stage);
        }
    }
    translation.shownNames["gl_VertexIndex"] = "gl_VertexID";
    translation.shownNames["gl_InstanceIndex"] = "gl_InstanceID";
}

} // namespace reticle::glsl
