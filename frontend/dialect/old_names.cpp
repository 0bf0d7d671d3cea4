#include "frontend/dialect/old_names.h"

#include "frontend/debug_info/annotate.h"
#include "frontend/dialect/detect.h"
#include "frontend/glsl/syntax.h"

#include <algorithm>
#include <set>

namespace reticle::glsl {
namespace {

using NameSet = std::set<std::string, std::less<>>;

NameSet wordsOf(std::string_view text) {
    NameSet words;
    for (const Token& token : tokenize(text, -1))
        words.insert(token.text);
    return words;
}

const NameSet laterKeywords = wordsOf(
    "active atomic_uint buffer case centroid coherent common dmat2 dmat3 dmat4 dvec2 dvec3 dvec4 filter flat "
    "image1D image2D image3D imageCube invariant layout noperspective partition patch precise readonly "
    "resource restrict sample sampler samplerShadow shared smooth subpassInput subroutine superp texture1D "
    "texture2D texture3D textureBuffer textureCube uint uvec2 uvec3 uvec4 writeonly");

const NameSet functionsSince130 = wordsOf(
    "acosh asinh atanh cosh determinant inverse isinf isnan modf outerProduct round roundEven sinh tanh "
    "texelFetch texture textureGrad textureLod textureOffset textureProj textureSize transpose trunc "
    "floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat");

const NameSet functionsSince400 = wordsOf(
    "bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB fma frexp ldexp packUnorm4x8 "
    "packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 uaddCarry usubBorrow umulExtended imulExtended "
    "textureGather dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse noise1 noise2 noise3 "
    "noise4");

bool namesType(const Token& token, const NameSet& structs) {
    for (const std::string_view stem : {"vec", "ivec", "uvec", "bvec", "mat", "sampler"})
        if (token.text.starts_with(stem) && token.text.size() > stem.size() && token.text[stem.size()] < 'a')
            return true;
    return token.isAnyOf({"void", "bool", "int", "uint", "float", "struct"}) || structs.contains(token.text);
}

// The words that the shader declares, assigns to, or takes members of.
NameSet ownNames(TokenSpan code) {
    NameSet names;
    NameSet structs;
    for (size_t i = 1; i + 1 < code.size(); i++) {
        if (!code[i].isWord())
            continue;
        if (namesType(code[i - 1], structs) || code[i - 1] == "." || code[i + 1].isAnyOf({"=", "."}))
            names.insert(code[i].text);
        if (code[i - 1] == "struct")
            structs.insert(code[i].text);
    }
    return names;
}

// "textureLod" for "texture2DLodEXT". Empty for what is no texture function of old.
std::string modernTextureFunction(std::string_view name) {
    if (name.ends_with("EXT") || name.ends_with("ARB"))
        name.remove_suffix(3);
    for (const std::string_view stem :
         {"texture1D", "texture2D", "texture2DArray", "texture3D", "textureCube"})
        for (const std::string_view variant : {"", "Lod", "Grad", "Proj", "ProjLod", "ProjGrad"})
            if (name.starts_with(stem) && name.substr(stem.size()) == variant)
                return "texture" + std::string(variant);
    return "";
}

// The types for which a built-in function of one argument exists, for those that shaders often redefine.
std::vector<std::string> argumentTypesOf(const Token& function) {
    if (function.isAnyOf({"inverse", "transpose", "determinant"}))
        return {"mat2", "mat3", "mat4"};
    if (function.isAnyOf({"round", "roundEven", "trunc", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"}))
        return {"float", "vec2", "vec3", "vec4"};
    return {};
}

// Once the user's function is disguised, these keep the built-in overloads that it did not replace.
std::string forwardingOverloads(const Token& name, const std::vector<Global>& globals) {
    std::vector<std::string> types = argumentTypesOf(name);
    for (const Global& global : globals)
        if (const auto& function = global.function;
            function && *function->name == name.text && function->parameters.size() == 1)
            std::erase(types, spell(function->parameters[0].type));
    std::string text;
    for (const std::string& type : types)
        text += fmt::format("{0} {1}{2}({3} x) {{ return {2}(x); }}", name == "determinant" ? "float" : type,
                            disguisePrefix, name.text, type);
    return text;
}

void disguiseTakenNames(Tokens& code, const Version& version) {
    const NameSet own = ownNames(code);
    const std::vector<Global> globals = parseGlobals(code);
    Tokens overloads;
    NameSet everywhere;
    NameSet unlessCalled; // A variable named `texture` must not hide the function that texture2D becomes.
    for (const std::string& name : own) {
        const bool isFunction = findFunction(globals, name) != nullptr;
        const bool oldTexture = !modernTextureFunction(name).empty();
        const bool laterFunction = (functionsSince130.contains(name) && version.number < 130) ||
                                   (functionsSince400.contains(name) && version.number <= 330);
        const bool redefined = isFunction && !argumentTypesOf({.text = name}).empty();
        if (redefined)
            append(overloads, forwardingOverloads({.text = name}, globals));
        if (oldTexture || laterFunction || redefined || (name == "texture" && !isFunction))
            (isFunction ? everywhere : unlessCalled).insert(name);
        else if (laterKeywords.contains(name))
            everywhere.insert(name);
    }
    for (size_t i = 0; i + 1 < code.size(); i++)
        if (everywhere.contains(code[i].text) || (unlessCalled.contains(code[i].text) && code[i + 1] != "("))
            code[i].text.insert(0, disguisePrefix);
    code.insert(code.begin(), overloads.begin(), overloads.end());
}

// One more than the highest index that the array is given. Where one is computed, at least 4.
int usedLength(TokenSpan code, std::string_view array) {
    int length = 0;
    for (size_t i = 0; i + 3 < code.size(); i++)
        if (code[i] == array)
            length = std::max(length, code[i + 2].kind == Token::Kind::Number && code[i + 3] == "]"
                                          ? std::clamp(std::atoi(code[i + 2].text.c_str()), 0, 7) + 1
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
    replace("shadow2D", findCall(code, "shadow2D") && !ownNames(code).contains("shadow2D"),
            "vec4 shadow2D(sampler2DShadow s, vec3 p) { return vec4(vec3(texture(s, p)), 1.0); }");
    return declarations;
}

std::string modernSpelling(const Token& token, const Token& next, VkShaderStageFlagBits stage) {
    if (token == "attribute" || token == "varying")
        return token == "varying" && stage == VK_SHADER_STAGE_VERTEX_BIT ? "out" : "in";
    if (token == "gl_FragDepthEXT")
        return "gl_FragDepth";
    if (token.isAnyOf({"gl_VertexID", "gl_InstanceID"}))
        return token.text.substr(0, token.text.size() - 2) + "Index";
    if (token.isAnyOf({"shared", "packed"}) && next.isAnyOf({")", ","}))
        return "std140";
    const std::string function = next == "(" ? modernTextureFunction(token.text) : "";
    return function.empty() ? token.text : function;
}

} // namespace

void disguise(Tokens& code, std::string_view name) {
    for (Token& token : code)
        if (token == name)
            token.text.insert(0, disguisePrefix);
}

void modernizeNames(Translation& translation, const Version& version) {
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
