#include "ui/window/editor/syntax.h"

#include <algorithm>

namespace reticle::window {
namespace {

using Text = std::u32string_view;

constexpr Text keywords[] = {
    U"attribute", U"break",    U"buffer",  U"case",    U"cbuffer",  U"centroid",      U"coherent",
    U"const",     U"continue", U"default", U"discard", U"do",       U"else",          U"false",
    U"flat",      U"for",      U"highp",   U"if",      U"in",       U"inout",         U"invariant",
    U"layout",    U"lowp",     U"mediump", U"out",     U"precise",  U"noperspective", U"precision",
    U"readonly",  U"restrict", U"return",  U"shared",  U"smooth",   U"static",        U"struct",
    U"switch",    U"true",     U"uniform", U"varying", U"volatile", U"while",         U"writeonly"};

// Each may be followed by a size, as in vec3, mat4x3 and uint16_t.
constexpr Text scalarTypes[] = {U"void", U"bool", U"int", U"uint", U"float", U"double", U"half"};
constexpr Text sizedTypes[] = {U"vec",    U"ivec",   U"uvec",   U"bvec",   U"dvec",   U"mat",   U"dmat",
                               U"f16vec", U"i16vec", U"u16vec", U"i64vec", U"u64vec", U"f16mat"};
// Each is followed by a dimension, as in sampler2DShadow.
constexpr Text imageTypes[] = {U"sampler", U"isampler", U"usampler", U"image", U"iimage", U"uimage"};

bool isType(Text word) {
    const auto sized = [word](Text stem) {
        return word.starts_with(stem) && word.size() > stem.size() && isDigit(word[stem.size()]) &&
               word.find_first_not_of(U"123468x_t", stem.size()) == Text::npos;
    };
    const auto dimensioned = [word](Text stem) {
        const Text rest = word.starts_with(stem) ? word.substr(stem.size()) : Text();
        return rest.substr(std::min<size_t>(rest.size(), 1)).starts_with(U'D') || rest.starts_with(U"Cube") ||
               rest == U"Buffer";
    };
    return std::ranges::count(scalarTypes, word) > 0 || std::ranges::any_of(scalarTypes, sized) ||
           std::ranges::any_of(sizedTypes, sized) || std::ranges::any_of(imageTypes, dimensioned);
}

Token classifyWord(Text word, Text rest) {
    if (std::ranges::count(keywords, word) > 0)
        return Token::Keyword;
    if (isType(word))
        return Token::Type;
    const size_t next = rest.find_first_not_of(U" \t");
    return next != Text::npos && rest[next] == '(' ? Token::Function : Token::Name;
}

size_t wordEnd(Text text, size_t from) {
    while (from < text.size() && isWordCharacter(text[from]))
        ++from;
    return from;
}

size_t numberEnd(Text text) {
    size_t end = wordEnd(text, 1);
    const auto isExponentSign = [&] {
        return (text[end] == '-' || text[end] == '+') && (text[end - 1] | 0x20) == 'e';
    };
    while (end < text.size() && (text[end] == '.' || isExponentSign()))
        end = wordEnd(text, end + 1);
    return end;
}

// The first token and its length, which may reach past the text's end.
std::pair<Token, size_t> firstToken(Text text) {
    if (text.starts_with(U"//"))
        return {Token::Comment, text.find('\n')};
    if (text.starts_with(U"/*"))
        return {Token::Comment, std::min(text.find(U"*/", 2), text.size()) + 2};
    if (text[0] == '"')
        return {Token::String, std::min(text.find_first_of(U"\"\n", 1), text.size()) + 1};
    if (text[0] == '#')
        return {Token::Directive, wordEnd(text, text.find_first_not_of(U" \t", 1))};
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1])))
        return {Token::Number, numberEnd(text)};
    if (const size_t end = wordEnd(text, 0); end > 0)
        return {classifyWord(text.substr(0, end), text.substr(end)), end};
    return {Token::Punctuation, 1};
}

} // namespace

std::vector<Token> classify(std::u32string_view text) {
    std::vector<Token> tokens;
    tokens.reserve(text.size());
    while (tokens.size() < text.size()) {
        const Text rest = text.substr(tokens.size());
        const auto [token, length] = firstToken(rest);
        tokens.insert(tokens.end(), std::min(length, rest.size()), token);
    }
    return tokens;
}

TextRange expressionAt(const TextBuffer& buffer, const std::vector<Token>& tokens, int position) {
    if (position >= buffer.size() || tokens[position] != Token::Name)
        return {};
    const std::u32string& text = buffer.text();
    TextRange range = buffer.wordAt(position);
    while (range.begin > 0 && text[range.begin - 1] == '.') {
        int end = range.begin - 1;
        for (int depth = 0; end > 0 && (depth > 0 || text[end - 1] == ']'); --end)
            depth += (text[end - 1] == ']') - (text[end - 1] == '[');
        // The member of a call's result is no variable.
        if (end == 0 || tokens[end - 1] != Token::Name)
            return {};
        range.begin = buffer.wordAt(end - 1).begin;
    }
    return range;
}

} // namespace reticle::window
