#include "ui/window/editor/syntax.h"

#include <algorithm>
#include <utility>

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
    if (word.size() < 3 || Text(U"bdfhimsuv").find(word[0]) == Text::npos)
        return false;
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

// The first token of what is left of a row, and its length, which may reach past the row's end.
std::pair<Token, size_t> firstToken(Text text, TextGrammar grammar) {
    const bool isToml = grammar == TextGrammar::Toml;
    if (isToml ? text[0] == '#' : text.starts_with(U"//"))
        return {Token::Comment, text.size()};
    if (text[0] == '"' || (isToml && text[0] == '\''))
        return {Token::String, std::min(text.find(text[0], 1), text.size()) + 1};
    if (text[0] == '#')
        return {Token::Directive, wordEnd(text, text.find_first_not_of(U" \t", 1))};
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1])))
        return {Token::Number, numberEnd(text)};
    const size_t end = wordEnd(text, 0);
    if (end == 0)
        return {Token::Punctuation, 1};
    const Text word = text.substr(0, end);
    if (isToml)
        return {word == U"true" || word == U"false" ? Token::Keyword : Token::Name, end};
    return {classifyWord(word, text.substr(end)), end};
}

// Gives whether the row ends inside a comment that goes on.
bool classifyRow(Text row, Token* tokens, bool inComment, TextGrammar grammar) {
    if (grammar == TextGrammar::Toml && row.starts_with('[')) {
        const size_t heading = std::min(row.find('#'), row.size());
        tokens = std::fill_n(tokens, heading, Token::Type);
        row.remove_prefix(heading);
    }
    while (!row.empty()) {
        std::pair<Token, size_t> first;
        if (inComment || (grammar == TextGrammar::Shader && row.starts_with(U"/*"))) {
            const size_t close = row.find(U"*/", inComment ? 0 : 2);
            inComment = close == Text::npos;
            first = {Token::Comment, inComment ? row.size() : close + 2};
        } else {
            first = firstToken(row, grammar);
        }
        const size_t length = std::min(first.second, row.size());
        tokens = std::fill_n(tokens, length, first.first);
        row.remove_prefix(length);
    }
    return inComment;
}

// From the start of a row, until a line end at or after `settled` turns out to be as it was.
void classifyRows(Text text, std::vector<Token>& tokens, size_t start, size_t settled, TextGrammar grammar) {
    bool inComment = start > 0 && tokens[start - 1] == Token::Comment;
    while (start < text.size()) {
        const size_t end = std::min(text.find('\n', start), text.size());
        inComment = classifyRow(text.substr(start, end - start), &tokens[start], inComment, grammar);
        const Token lineEnd = inComment ? Token::Comment : Token::Punctuation;
        if (end == text.size() || (std::exchange(tokens[end], lineEnd) == lineEnd && end >= settled))
            return;
        start = end + 1;
    }
}

} // namespace

std::vector<Token> classify(std::u32string_view text, TextGrammar grammar) {
    std::vector<Token> tokens(text.size());
    classifyRows(text, tokens, 0, text.size(), grammar);
    return tokens;
}

void reclassify(std::vector<Token>& tokens, const TextBuffer& buffer, TextRange removed, int inserted,
                TextGrammar grammar) {
    tokens.insert(tokens.erase(tokens.begin() + removed.begin, tokens.begin() + removed.end), inserted, {});
    classifyRows(buffer.text(), tokens, buffer.rowRange(buffer.rowOf(removed.begin)).begin,
                 removed.begin + inserted, grammar);
}

std::span<const std::u32string_view> shaderKeywords() {
    return keywords;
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
