#include "frontend/dialect/taken_names.h"

#include "frontend/debug_info/annotate.h"
#include "frontend/glsl/syntax.h"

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
    "active atomic_uint buffer centroid coherent common dmat2 dmat3 dmat4 dvec2 dvec3 dvec4 filter flat "
    "image1D image2D image3D imageCube invariant layout noperspective partition patch precise readonly "
    "resource restrict sample sampler samplerShadow shared smooth subpassInput subroutine superp texture1D "
    "texture2D texture3D textureBuffer textureCube uint uvec2 uvec3 uvec4 writeonly");

const NameSet functionsSince130 = wordsOf(
    "acosh asinh atanh cosh determinant inverse isinf isnan modf outerProduct round roundEven sinh tanh "
    "texelFetch texture textureGrad textureLod textureOffset textureProj textureSize transpose trunc "
    "floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat");

const NameSet functionsSince400 = wordsOf(
    "atomicAdd barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse dFdxCoarse dFdxFine "
    "dFdyCoarse "
    "dFdyFine findLSB findMSB fma frexp fwidthCoarse fwidthFine imulExtended ldexp packSnorm4x8 packUnorm4x8 "
    "textureGather textureQueryLevels textureQueryLod uaddCarry umulExtended unpackSnorm4x8 unpackUnorm4x8 "
    "usubBorrow");

// glslang knows these even when their extensions are off.
const NameSet functionsOfExtensions =
    wordsOf("absoluteDifference addSaturate average averageRounded countLeadingZeros countTrailingZeros max3 "
            "mid3 min3 "
            "noise1 noise2 noise3 noise4 pack16 pack32 pack64 subtractSaturate unpack16 unpack32 unpack8");

bool namesType(const Token& token, const NameSet& structs) {
    for (const std::string_view stem : {"vec", "ivec", "uvec", "bvec", "mat", "sampler"})
        if (token.text.starts_with(stem) && token.text.size() > stem.size() && token.text[stem.size()] < 'a')
            return true;
    return token.isAnyOf({"void", "bool", "int", "uint", "float", "struct"}) || structs.contains(token.text);
}

// The words that the shader declares, or that stand where only a variable can.
NameSet ownNames(TokenSpan code) {
    NameSet names;
    NameSet structs;
    for (size_t i = 1; i + 1 < code.size(); i++) {
        if (!code[i].isWord())
            continue;
        const bool beforeOperator =
            code[i + 1].kind == Token::Kind::Symbol && !code[i + 1].isAnyOf({"(", "[", "{", ")", ",", ";"});
        if (namesType(code[i - 1], structs) || code[i - 1] == "." || beforeOperator)
            names.insert(code[i].text);
        if (code[i - 1] == "struct")
            structs.insert(code[i].text);
    }
    return names;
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

} // namespace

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

void disguise(Tokens& code, std::string_view name) {
    for (Token& token : code)
        if (token == name)
            token.text.insert(0, disguisePrefix);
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
                                   (functionsSince400.contains(name) && version.number <= 330) ||
                                   functionsOfExtensions.contains(name);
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

} // namespace reticle::glsl
