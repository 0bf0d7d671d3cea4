#include "frontend/glsl/syntax.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle::glsl {
namespace {

int nesting(const Token& token) {
    if (token.kind != Token::Kind::Symbol)
        return 0;
    const char c = token.text[0];
    return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

size_t skipAll(TokenSpan tokens, size_t at, std::string_view opening) {
    while (at < tokens.size() && tokens[at] == opening)
        at = skipGroup(tokens, at);
    return at;
}

FunctionDefinition parseFunction(TokenSpan tokens, size_t brace) {
    FunctionDefinition function{
        .name = tokens.data(), .head = tokens.first(brace), .body = insideGroup(tokens, brace)};
    TokenSpan parameters;
    for (size_t at = 0; at < brace; at = skipGroup(tokens, at)) {
        if (at > 0 && tokens[at] == "(") {
            function.name = &tokens[at - 1];
            parameters = insideGroup(tokens, at);
        }
    }
    if (!parameters.empty() && (parameters.size() > 1 || parameters[0] != "void"))
        for (const TokenSpan parameter : splitOutside(parameters, ","))
            function.parameters.push_back(
                parseDeclaration(parameter).value_or(Declaration{.type = parameter}));
    return function;
}

Global firstGlobal(TokenSpan code) {
    for (size_t at = 0; at < code.size(); at = skipGroup(code, at)) {
        if (code[at] == ";")
            return {.tokens = code.first(at + 1), .declaration = parseDeclaration(code.first(at))};
        if (at > 0 && code[at] == "{" && code[at - 1].isAnyOf({")", "]"}))
            return {.tokens = code.first(skipGroup(code, at)), .function = parseFunction(code, at)};
    }
    return {.tokens = code};
}

} // namespace

size_t skipGroup(TokenSpan tokens, size_t at) {
    int depth = 0;
    while (at < tokens.size() && (depth += nesting(tokens[at++])) > 0) {
    }
    return at;
}

size_t findOutside(TokenSpan tokens, std::string_view spelling) {
    size_t at = 0;
    while (at < tokens.size() && tokens[at] != spelling)
        at = skipGroup(tokens, at);
    return at;
}

std::vector<TokenSpan> splitOutside(TokenSpan tokens, std::string_view separator) {
    std::vector<TokenSpan> pieces;
    for (;;) {
        const size_t end = findOutside(tokens, separator);
        pieces.push_back(tokens.first(end));
        if (end == tokens.size())
            return pieces;
        tokens = tokens.subspan(end + 1);
    }
}

TokenSpan insideGroup(TokenSpan tokens, size_t at) {
    const size_t end = skipGroup(tokens, at);
    return end < at + 2 ? TokenSpan() : tokens.subspan(at + 1, end - at - 2);
}

void checkDepth(TokenSpan code) {
    constexpr int deepest = 2000;
    // An instruction of SPIR-V has at most 65535 words, and glslang does not check.
    constexpr int longestList = 65530;
    struct Level {
        int start = 0;
        int depth = 0;
        int commas = 0;
    };
    std::vector<Level> levels(1);
    for (size_t i = 0; i < code.size(); i++) {
        const Token& token = code[i];
        Level& level = levels.back();
        const bool endsStatement =
            token.isAnyOf({";", "}"}) && (i + 1 == code.size() || code[i + 1] != "else");
        if (nesting(token) > 0)
            levels.push_back({level.depth + 1, level.depth + 1});
        else if (nesting(token) < 0 && levels.size() > 1)
            levels.pop_back();
        else if (token.kind == Token::Kind::Symbol || token.isAnyOf({"if", "for", "while", "do", "switch"}))
            level.depth += token.isAnyOf({".", ";"}) ? 0 : 1;
        if (endsStatement || token == ",")
            levels.back().depth = levels.back().start;
        if (levels.back().depth > deepest)
            throw SyntaxError{
                token.place,
                fmt::format("this is nested too deeply: at most {} levels, or operators in a row", deepest)};
        levels.back().commas = token == ";" ? 0 : levels.back().commas + (token == "," ? 1 : 0);
        if (levels.back().commas >= longestList)
            throw SyntaxError{token.place, fmt::format("a list can have at most {} elements", longestList)};
    }
}

bool isQualifier(const Token& token) {
    return token.isAnyOf({"const",    "in",        "out",           "inout",        "uniform",  "buffer",
                          "shared",   "varying",   "attribute",     "layout",       "precise",  "invariant",
                          "highp",    "mediump",   "lowp",          "precision",    "flat",     "smooth",
                          "centroid", "sample",    "patch",         "coherent",     "volatile", "restrict",
                          "readonly", "writeonly", "noperspective", "nonuniformEXT"});
}

bool Declaration::has(std::string_view qualifier) const {
    return findOutside(qualifiers, qualifier) < qualifiers.size();
}

bool Declaration::isOpaque() const {
    if (type.empty() || isBlock())
        return false;
    const std::string_view name = type[0].text;
    const auto startsWith = [&](std::string_view stem) {
        const size_t start = name.starts_with(stem) || (name[0] != 'i' && name[0] != 'u') ? 0 : 1;
        const size_t end = start + stem.size();
        if (!name.substr(start).starts_with(stem))
            return false;
        const std::string_view shape = name.substr(end);
        return shape.empty() || (shape.size() > 1 && shape[0] <= '3' && shape[1] == 'D') ||
               shape.starts_with("Cube") || shape == "Buffer" || shape == "Shadow" || shape == "MS";
    };
    return startsWith("sampler") || startsWith("image") || startsWith("texture") ||
           startsWith("subpassInput") || name == "accelerationStructureEXT";
}

std::optional<Declaration> parseDeclaration(TokenSpan tokens) {
    size_t typeStart = 0;
    while (typeStart < tokens.size() && isQualifier(tokens[typeStart]))
        typeStart = skipAll(tokens, typeStart + 1, "(");
    size_t at = typeStart;
    if (at < tokens.size() && tokens[at] == "struct")
        at++;
    if (at < tokens.size() && tokens[at].isWord())
        at++;
    at = skipAll(tokens, skipAll(tokens, at, "{"), "[");

    const bool named = at > typeStart && at < tokens.size() && tokens[at].isWord();
    if (!named && typeStart == 0 && (tokens.empty() || tokens[0] != "struct"))
        return std::nullopt;
    Declaration declaration{tokens.first(typeStart), tokens.subspan(typeStart, at - typeStart)};
    const bool prototype = at + 1 < tokens.size() && tokens[at + 1] == "(";
    if (!named || prototype)
        return declaration;
    for (const TokenSpan whole : splitOutside(tokens.subspan(at), ",")) {
        const size_t equals = findOutside(whole, "=");
        if (equals == 0)
            return std::nullopt;
        declaration.declarators.push_back(
            {whole, whole.first(equals), whole.subspan(std::min(equals + 1, whole.size()))});
    }
    return declaration;
}

std::vector<Global> parseGlobals(TokenSpan code) {
    std::vector<Global> globals;
    while (!code.empty())
        code = code.subspan(globals.emplace_back(firstGlobal(code)).tokens.size());
    return globals;
}

const FunctionDefinition* findFunction(const std::vector<Global>& globals, std::string_view name) {
    for (const Global& global : globals)
        if (global.function && *global.function->name == name)
            return &*global.function;
    return nullptr;
}

} // namespace reticle::glsl
