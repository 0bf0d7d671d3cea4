// As much of GLSL's grammar as marking and rewriting need: brackets, declarations and function definitions.
// Expressions stay runs of tokens. Malformed code gives poor answers but never a failure.
#pragma once

#include "frontend/preprocessor/token.h"

#include <optional>

namespace reticle::glsl {

// The index after the token at `at`, or after the bracket that closes it.
size_t skipGroup(TokenSpan tokens, size_t at);
// The index of the first such token outside all brackets, or the size.
size_t findOutside(TokenSpan tokens, std::string_view spelling);
std::vector<TokenSpan> splitOutside(TokenSpan tokens, std::string_view separator);
// What lies between the bracket at `at` and its partner.
TokenSpan insideGroup(TokenSpan tokens, size_t at);

bool isQualifier(const Token& token);

// glslang recurses once for each operator and level of nesting, and would overflow its stack. Throws
// SyntaxError.
void checkDepth(TokenSpan code);

struct Declarator {
    TokenSpan whole;       // "a[2] = b"
    TokenSpan target;      // "a[2]"
    TokenSpan initializer; // "b"

    const Token& name() const { return whole.front(); }
};

struct Declaration {
    TokenSpan qualifiers;
    TokenSpan type; // With the body of a struct or a block.
    std::vector<Declarator> declarators;

    bool has(std::string_view qualifier) const;
    bool isBlock() const { return type.size() > 1 && type[0] != "struct" && type[1] == "{"; }
    bool isOpaque() const; // A sampler, an image or the like.
};

// Takes a statement without its semicolon, or a parameter. Gives nothing for an expression.
std::optional<Declaration> parseDeclaration(TokenSpan tokens);

struct FunctionDefinition {
    const Token* name = nullptr;
    TokenSpan head; // All that precedes the body's brace.
    std::vector<Declaration> parameters;
    TokenSpan body; // Without its braces.
};

// A piece of a shader's outermost level.
struct Global {
    TokenSpan tokens;
    std::optional<Declaration> declaration;
    std::optional<FunctionDefinition> function;
};

std::vector<Global> parseGlobals(TokenSpan code);
const FunctionDefinition* findFunction(const std::vector<Global>& globals, std::string_view name);

} // namespace reticle::glsl
