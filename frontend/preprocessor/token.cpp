#include "frontend/preprocessor/token.h"

#include "frontend/preprocessor/limits.h"
#include "frontend/preprocessor/spaces.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle::glsl {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t numberLength(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    size_t length = 1;
    for (; length < text.size(); length++) {
        const char c = text[length];
        const bool exponentSign = (c == '+' || c == '-') && !hexadecimal && (text[length - 1] | 0x20) == 'e';
        if (!isWordCharacter(c) && c != '.' && !exponentSign)
            break;
    }
    return length;
}

size_t stringLength(std::string_view text) {
    size_t length = 1;
    while (length < text.size() && text[length] != '"' && text[length] != '\n')
        length += text[length] == '\\' ? 2 : 1;
    return length < text.size() && text[length] == '"' ? length + 1 : std::min(length, text.size());
}

size_t symbolLength(std::string_view text) {
    if (text.starts_with("<<=") || text.starts_with(">>="))
        return 3;
    constexpr std::string_view pairs = "++--<<>>&&||^^<=>===!=+=-=*=/=%=&=|=^=##::";
    for (size_t i = 0; i < pairs.size(); i += 2)
        if (text.size() > 1 && text[0] == pairs[i] && text[1] == pairs[i + 1])
            return 2;
    size_t length = 1;
    while (length < text.size() && (text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

Token firstToken(std::string_view text) {
    const auto token = [&](Token::Kind kind, size_t length) {
        return Token{.kind = kind, .text = std::string(text.substr(0, length))};
    };
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1])))
        return token(Token::Kind::Number, numberLength(text));
    if (isWordCharacter(text[0]))
        return token(Token::Kind::Word, std::ranges::find_if_not(text, isWordCharacter) - text.begin());
    if (text[0] == '"')
        return token(Token::Kind::String, stringLength(text));
    return token(Token::Kind::Symbol, symbolLength(text));
}

struct JoinedText {
    std::string text;
    std::vector<size_t> lineStarts{0}; // Where each line of the original begins in it.
};

JoinedText joinContinuedLines(std::string_view text) {
    JoinedText joined;
    while (!text.empty()) {
        // In Shift JIS and GBK, the byte of a backslash also ends many characters.
        const bool continues =
            text.starts_with("\\\n") && (joined.text.empty() || (joined.text.back() & 0x80) == 0);
        if (!continues)
            joined.text += text[0];
        if (continues || text[0] == '\n')
            joined.lineStarts.push_back(joined.text.size());
        text.remove_prefix(continues ? 2 : 1);
    }
    return joined;
}

// Outside comments, where it can mean nothing else, a backslash continues its line across stray spaces.
size_t looseContinuationLength(std::string_view text) {
    const size_t end = text[0] == '\\' ? text.find_first_not_of(' ', 1) : std::string_view::npos;
    return end != std::string_view::npos && text[end] == '\n' ? end + 1 : 0;
}

} // namespace

bool Token::isAnyOf(std::initializer_list<std::string_view> spellings) const {
    return std::ranges::find(spellings, std::string_view(text)) != spellings.end();
}

Tokens tokenize(std::string_view text, int file) {
    if (text.size() > mostTextMiB << 20)
        throw PastLimit{{{file}, fmt::format("a shader's file can have at most {} MiB", mostTextMiB)}};
    const JoinedText joined = joinContinuedLines(withPlainSpaces(text));
    const auto placeOf = [&](size_t offset) {
        const auto next = std::ranges::upper_bound(joined.lineStarts, offset);
        return Place{file, static_cast<int>(next - joined.lineStarts.begin()),
                     static_cast<int>(offset - next[-1]) + 1};
    };
    Tokens tokens;
    bool startsLine = true;
    size_t previousEnd = 0;
    for (size_t at = 0; at < joined.text.size();) {
        const std::string_view rest = std::string_view(joined.text).substr(at);
        if (rest[0] == '\n' || rest[0] == ' ') {
            startsLine = startsLine || rest[0] == '\n';
            at++;
        } else if (rest.starts_with("//")) {
            at += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            const size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos)
                throw SyntaxError{placeOf(at), "this comment has no end"};
            at += end + 2;
        } else if (const size_t length = looseContinuationLength(rest); length > 0) {
            at += length;
        } else {
            if (tokens.size() == mostTokens)
                throw PastLimit{
                    {placeOf(at), fmt::format("a shader can have at most {} tokens", mostTokens)}};
            Token& token = tokens.emplace_back(firstToken(rest));
            token.place = placeOf(at);
            token.startsLine = startsLine;
            token.afterSpace = at != previousEnd;
            startsLine = false;
            previousEnd = at += token.text.size();
        }
    }
    return tokens;
}

void append(Tokens& tokens, std::string_view text, Place place) {
    for (Token& token : tokenize(text, place.file)) {
        token.place = place;
        tokens.push_back(std::move(token));
    }
}

void append(Tokens& tokens, TokenSpan more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
}

std::string spell(TokenSpan tokens) {
    std::string text;
    for (const Token& token : tokens)
        text += (token.afterSpace && !text.empty() ? " " : "") + token.text;
    return text;
}

} // namespace reticle::glsl
