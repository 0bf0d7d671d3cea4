#include "frontend/dialect/taken_names.h"

#include "frontend/debug_info/annotate.h"
#include "frontend/dialect/own_functions.h"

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

// Besides the list, the many types of images and of matrices.
bool isLaterKeyword(const std::string& name) {
    const Token type{.text = name};
    const bool isMatrix = (name.starts_with("mat") || name.starts_with("dmat")) && name.size() <= 7 &&
                          name.size() >= 6 && name[name.size() - 2] == 'x';
    return laterKeywords.contains(name) || isMatrix ||
           (name != "texture" && name != "image" && Declaration{.type = {&type, 1}}.isOpaque());
}

// Tells `name[2];` from a parameter's `type[2] name`.
bool isDeclaredArray(TokenSpan code, size_t name) {
    const size_t next = skipGroup(code, name + 1);
    return next < code.size() && code[next].isAnyOf({",", ";", "="});
}

// The words that the shader declares, or that stand where only a variable can.
NameSet ownNames(TokenSpan code) {
    NameSet names;
    NameSet structs;
    // For each open bracket, whether a comma there leads to another declared name, as in `float a, b;`.
    std::vector<bool> declares(1);
    for (size_t i = 1; i + 1 < code.size(); i++) {
        if (code[i].isAnyOf({"(", "[", "{"}))
            declares.push_back(false);
        else if (code[i].isAnyOf({")", "]", "}"}) && declares.size() > 1)
            declares.pop_back();
        else if (code[i] == ";")
            declares.back() = false;
        if (!code[i].isWord())
            continue;
        const Token& before = code[i - 1];
        const Token& after = code[i + 1];
        const bool followsType =
            namesType(before, structs) || (before == "]" && after.kind == Token::Kind::Symbol);
        const bool followsSibling = before == "," && declares.back() &&
                                    (after == ";" || (after == "," && !namesType(code[i], structs)) ||
                                     (after == "[" && isDeclaredArray(code, i)));
        const bool beforeOperator =
            after.kind == Token::Kind::Symbol && !after.isAnyOf({"(", "[", "{", ")", ",", ";"});
        if (followsType || followsSibling || before == "." || beforeOperator)
            names.insert(code[i].text);
        if (followsType)
            declares.back() = true;
        if (before == "struct")
            structs.insert(code[i].text);
    }
    return names;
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
    NameSet functions;
    NameSet redefined;
    for (const Global& global : globals) {
        if (global.function)
            functions.insert(global.function->name->text);
        if (global.function && redefinesBuiltIn(*global.function))
            redefined.insert(global.function->name->text);
    }
    Tokens overloads;
    NameSet everywhere;
    NameSet unlessCalled; // A variable named `texture` must not hide the function that texture2D becomes.
    for (const std::string& name : own) {
        const bool isFunction = functions.contains(name);
        const bool oldTexture = !modernTextureFunction(name).empty();
        const bool laterFunction = (functionsSince130.contains(name) && version.number < 130) ||
                                   (functionsSince400.contains(name) && version.number <= 330) ||
                                   functionsOfExtensions.contains(name);
        if (isFunction && (laterFunction || redefined.contains(name)))
            append(overloads, forwardingOverloads(name, globals));
        if (oldTexture || laterFunction || redefined.contains(name) || (name == "texture" && !isFunction))
            (isFunction ? everywhere : unlessCalled).insert(name);
        else if (isLaterKeyword(name))
            everywhere.insert(name);
    }
    for (size_t i = 0; i + 1 < code.size(); i++)
        if (everywhere.contains(code[i].text) || (unlessCalled.contains(code[i].text) && code[i + 1] != "("))
            code[i].text.insert(0, disguisePrefix);
    code.insert(code.begin(), overloads.begin(), overloads.end());
}

} // namespace reticle::glsl
