#include "frontend/dialect/own_functions.h"

#include "frontend/debug_info/annotate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reticle::glsl {
namespace {

// In a signature the result comes first. F, I, U and B are a scalar or a vector of floats, integers, unsigned
// integers or booleans, all of one size; f, i and u are scalars; M is a square matrix.
struct BuiltInFamily {
    std::vector<std::string_view> names;
    std::vector<std::string_view> signatures;
};

const BuiltInFamily builtInFamilies[] = {
    {{"round", "roundEven", "trunc", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "floor", "ceil",
      "fract", "radians", "degrees", "normalize", "tan", "exp2", "log2", "inversesqrt"},
     {"FF"}},
    {{"abs", "sign"}, {"FF", "II"}},
    {{"min", "max"}, {"FFF", "FFf", "III", "IIi", "UUU", "UUu"}},
    {{"clamp"}, {"FFFF", "FFff", "IIII", "IIii", "UUUU", "UUuu"}},
    {{"mix"}, {"FFFF", "FFFf", "FFFB", "IIIB", "UUUB"}},
    {{"mod"}, {"FFF", "FFf"}},
    {{"pow", "reflect"}, {"FFF"}},
    {{"refract"}, {"FFFf"}},
    {{"atan"}, {"FF", "FFF"}},
    {{"step"}, {"FFF", "FfF"}},
    {{"smoothstep"}, {"FFFF", "FffF"}},
    {{"isnan", "isinf"}, {"BF"}},
    {{"inverse", "transpose"}, {"MM"}},
    {{"determinant"}, {"fM"}},
};

std::string typeInSignature(char letter, int size) {
    constexpr std::string_view letters = "FIUBfiu";
    constexpr const char* scalars[] = {"float", "int", "uint", "bool"};
    constexpr const char* vectors[] = {"vec", "ivec", "uvec", "bvec"};
    if (letter == 'M')
        return fmt::format("mat{}", std::max(size, 2));
    const size_t index = letters.find(letter);
    return size == 1 || index >= 4 ? scalars[index % 4] : fmt::format("{}{}", vectors[index], size);
}

using ParameterTypes = std::vector<std::string>;

// The result of each overload.
std::map<ParameterTypes, std::string> overloadsOfBuiltIn(const std::string& name) {
    std::map<ParameterTypes, std::string> overloads;
    for (const BuiltInFamily& family : builtInFamilies) {
        if (std::ranges::count(family.names, name) == 0)
            continue;
        for (const std::string_view signature : family.signatures) {
            for (int size = 1; size <= 4; size++) {
                ParameterTypes types;
                for (const char letter : signature.substr(1))
                    types.push_back(typeInSignature(letter, size));
                overloads[types] = typeInSignature(signature[0], size);
            }
        }
    }
    return overloads;
}

ParameterTypes parameterTypesOf(const FunctionDefinition& function) {
    ParameterTypes types;
    types.reserve(function.parameters.size());
    for (const Declaration& parameter : function.parameters) {
        const bool isArray = !parameter.declarators.empty() && parameter.declarators[0].target.size() > 1;
        types.push_back(spell(parameter.type) + (isArray ? "[]" : ""));
    }
    return types;
}

// Some versions of glslang compute some of these.
bool isNeverFolded(const Token& function) {
    return function.text.starts_with(disguisePrefix) || function.text.starts_with("pack") ||
           function.text.starts_with("unpack") ||
           function.isAnyOf({"inverse", "transpose", "determinant", "outerProduct", "matrixCompMult", "sinh",
                             "cosh", "tanh", "asinh", "acosh", "atanh", "floatBitsToInt", "floatBitsToUint",
                             "intBitsToFloat", "uintBitsToFloat"});
}

} // namespace

bool redefinesBuiltIn(const FunctionDefinition& function) {
    return overloadsOfBuiltIn(function.name->text).contains(parameterTypesOf(function));
}

std::string forwardingOverloads(const std::string& name, const std::vector<Global>& globals) {
    std::map<ParameterTypes, std::string> overloads = overloadsOfBuiltIn(name);
    for (const Global& global : globals)
        if (global.function && *global.function->name == name)
            overloads.erase(parameterTypesOf(*global.function));
    std::string text;
    for (const auto& [types, result] : overloads) {
        std::vector<std::string> parameters;
        std::vector<std::string> arguments;
        for (const std::string& type : types) {
            arguments.push_back(fmt::format("x{}", arguments.size()));
            parameters.push_back(type + " " + arguments.back());
        }
        text += fmt::format("{} {}{}({}) {{ return {}({}); }}", result, disguisePrefix, name,
                            fmt::join(parameters, ","), name, fmt::join(arguments, ","));
    }
    return text;
}

void computeConstantsLate(Tokens& code) {
    std::set<std::string> late;
    const auto needsRunning = [&](TokenSpan tokens) {
        for (size_t i = 1; i + 1 < tokens.size(); i++)
            if (tokens[i + 1] == "(" ? isNeverFolded(tokens[i])
                                     : tokens[i - 1] != "." && late.contains(tokens[i].text))
                return true;
        return false;
    };
    Tokens result;
    for (const Global& global : parseGlobals(code)) {
        const bool isLate = global.declaration && global.declaration->has("const") &&
                            !global.declaration->declarators.empty() && needsRunning(global.tokens);
        if (!isLate) {
            append(result, global.tokens);
            continue;
        }
        for (const Declarator& declarator : global.declaration->declarators)
            late.insert(declarator.name().text);
        std::ranges::copy_if(global.tokens, std::back_inserter(result),
                             [](const Token& token) { return token != "const"; });
    }
    code = std::move(result);
}

} // namespace reticle::glsl
