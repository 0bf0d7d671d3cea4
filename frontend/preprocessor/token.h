// The tokens of GLSL. Each remembers where the user wrote it, through macros and rewriting.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reticle::glsl {

struct Place {
    int file = -1; // An index into the shader's sources. Negative in generated code.
    int line = 0;
    int column = 0;

    bool generated() const { return file < 0; }
};

struct Token {
    enum class Kind : uint8_t { Word, Number, String, Symbol, EndOfMacro };
    Kind kind = Kind::Symbol;
    std::string text;
    Place place;
    bool startsLine = false;
    bool afterSpace = false;
    bool final = false; // No macro may replace it any more.

    bool isWord() const { return kind == Kind::Word; }
    bool operator==(std::string_view spelling) const { return text == spelling; }
    bool isAnyOf(std::initializer_list<std::string_view> spellings) const;
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

// A fault in the text. The compiler's entry point turns it into a diagnostic.
struct SyntaxError {
    Place place;
    std::string message;
};

// Drops comments and joins continued lines.
Tokens tokenize(std::string_view text, int file);

// Adds generated text, all of it at one place.
void append(Tokens& tokens, std::string_view text, Place place = {});
void append(Tokens& tokens, TokenSpan more);

// The tokens on one line, spaced as they were written.
std::string spell(TokenSpan tokens);

} // namespace reticle::glsl
