#include "ui/window/language/suggestions.h"

#include "ui/window/editor/brackets.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace reticle::window {
namespace {

constexpr std::u32string_view scalarNames[] = {U"float", U"int", U"uint", U"bool", U"void", U"double"};
constexpr std::u32string_view glslVectorStems[] = {U"vec", U"ivec", U"uvec", U"bvec", U"mat"};
constexpr std::u32string_view hlslVectorStems[] = {U"float", U"int", U"uint", U"bool", U"half"};
constexpr std::u32string_view glslImageNames[] = {U"sampler2D",      U"sampler3D",       U"samplerCube",
                                                  U"sampler2DArray", U"sampler2DShadow", U"image2D"};

Suggestion suggestionOf(const DeclaredName& declared) {
    const Token token = declared.isFunction()                         ? Token::Function
                        : declared.kind == DeclaredName::Kind::Struct ? Token::Type
                        : declared.kind == DeclaredName::Kind::Macro  ? Token::Directive
                                                                      : Token::Name;
    return {std::u32string(declared.name), describe(declared), token};
}

void addSwizzles(std::vector<Suggestion>& suggestions, size_t components) {
    for (const std::u32string_view letters : {U"xyzw", U"rgba"}) {
        for (size_t length = 1; length <= components; ++length) {
            for (size_t first = 0; first + length <= components; ++first)
                suggestions.push_back(
                    {std::u32string(letters.substr(first, length)), length == 1 ? "component" : "swizzle"});
        }
    }
}

void addLanguageWords(std::vector<Suggestion>& suggestions, bool isHlsl) {
    const auto addType = [&](std::u32string_view name) {
        suggestions.push_back({std::u32string(name), "type", Token::Type});
    };
    std::ranges::for_each(scalarNames, addType);
    for (const std::u32string_view stem : isHlsl ? hlslVectorStems : glslVectorStems) {
        for (const char32_t size : {U'2', U'3', U'4'})
            addType(std::u32string(stem) + size);
    }
    if (!isHlsl)
        std::ranges::for_each(glslImageNames, addType);
    for (const std::u32string_view keyword : shaderKeywords())
        suggestions.push_back({std::u32string(keyword), "keyword", Token::Keyword});
}

int commasBetween(const TextEditor& editor, int begin, int end) {
    int commas = 0;
    for (int at = begin; at < end; ++at) {
        at = std::max(at, partnerOf(editor, at).value_or(at));
        commas += editor.buffer().text()[at] == ',' && editor.tokens()[at] == Token::Punctuation ? 1 : 0;
    }
    return commas;
}

} // namespace

std::vector<Suggestion> suggestionsAt(const NameLookup& lookup, int start) {
    std::vector<Suggestion> suggestions;
    if (const std::optional<int> dot = lookup.dotBefore(start)) {
        const NameLookup::ValueType owner = lookup.typeBefore(*dot);
        if (owner.dimensions > 0)
            return {{U"length", "int length()", Token::Function}};
        addSwizzles(suggestions, componentsOf(owner.name));
        for (const FoundName& member : lookup.membersOf(owner.name))
            suggestions.push_back(suggestionOf(*member.declared));
        return suggestions;
    }
    // Types and keywords are typed more often than the built-ins that start like them.
    const auto builtIns =
        std::ranges::find_if(lookup.visible(), [](const FoundName& found) { return !found.file; });
    for (auto found = lookup.visible().begin(); found != lookup.visible().end(); ++found) {
        if (found == builtIns)
            addLanguageWords(suggestions, lookup.isHlsl());
        suggestions.push_back(suggestionOf(*found->declared));
    }
    return suggestions;
}

std::vector<const Suggestion*> narrowed(std::span<const Suggestion> suggestions, std::u32string_view typed) {
    const auto alike = [](char32_t a, char32_t b) { return lowerCase(a) == lowerCase(b); };
    enum Rank { Exact, Prefix, PrefixInOtherCase, Inside, RankCount };
    std::vector<const Suggestion*> ranked[RankCount];
    std::unordered_set<std::u32string_view> seen;
    for (const Suggestion& suggestion : suggestions) {
        const std::u32string& name = suggestion.name;
        const auto at = std::search(name.begin(), name.end(), typed.begin(), typed.end(), alike);
        // A letter or two are inside too many names to mean anything.
        if (at == name.end() || (at != name.begin() && typed.size() < 3) || !seen.insert(name).second)
            continue;
        ranked[name == typed             ? Exact
               : name.starts_with(typed) ? Prefix
               : at == name.begin()      ? PrefixInOtherCase
                                         : Inside]
            .push_back(&suggestion);
    }
    std::vector<const Suggestion*> all;
    for (const std::vector<const Suggestion*>& rank : ranked)
        all.insert(all.end(), rank.begin(), rank.end());
    return all;
}

bool expectsKnownName(const TextEditor& editor, TextRange word) {
    const TextBuffer& buffer = editor.buffer();
    const Token last = word.end > 0 ? editor.tokens()[word.end - 1] : Token::Punctuation;
    if (editor.grammar() != TextGrammar::Shader || last == Token::Comment || last == Token::String ||
        last == Token::Number || last == Token::Directive)
        return false;
    const int before = endOfCodeBefore(editor, word.begin);
    if (before <= buffer.rowRange(buffer.rowOf(word.begin)).begin)
        return true;
    const Token previous = editor.tokens()[before - 1];
    const std::u32string_view text = buffer.slice(buffer.wordAt(before - 1));
    const bool inDefinition = buffer.row(buffer.rowOf(before)).starts_with(U"#define");
    return previous == Token::Punctuation || (previous == Token::Keyword && text != U"struct") ||
           (previous == Token::Name && inDefinition);
}

std::optional<OpenCall> callAround(const TextEditor& editor, int position) {
    constexpr int farthest = 2000;
    const TextBuffer& buffer = editor.buffer();
    for (int at = position - 1, depth = 0; at >= std::max(position - farthest, 0); --at) {
        const char32_t mark = editor.tokens()[at] == Token::Punctuation ? buffer.text()[at] : U' ';
        if (mark == ';' || mark == '{' || mark == '}')
            break;
        depth += mark == ')' ? 1 : 0;
        if (mark != '(' || std::exchange(depth, std::max(depth - 1, 0)) > 0)
            continue;
        const TextRange callee = buffer.wordAt(endOfCodeBefore(editor, at));
        if (!callee.empty() && editor.tokens()[callee.begin] == Token::Function)
            return OpenCall{callee, commasBetween(editor, at + 1, position)};
        if (!callee.empty())
            break;
    }
    return std::nullopt;
}

int argumentCount(const TextEditor& editor, TextRange callee) {
    const size_t next = editor.buffer().text().find_first_not_of(U" \t", callee.end);
    const int opening = next == std::u32string::npos ? callee.end : static_cast<int>(next);
    const int closing = partnerOf(editor, opening).value_or(opening);
    return endOfCodeBefore(editor, closing) <= opening + 1 ? 0
                                                           : commasBetween(editor, opening + 1, closing) + 1;
}

std::vector<TextRange> parametersIn(std::string_view signature) {
    std::vector<TextRange> parameters;
    for (size_t mark = signature.find('('); mark < signature.size() && signature[mark] != ')';) {
        const size_t begin = std::min(signature.find_first_not_of(' ', mark + 1), signature.size());
        mark = std::min(signature.find_first_of(",)", begin), signature.size());
        if (mark > begin && signature.substr(begin, mark - begin) != "void")
            parameters.push_back({static_cast<int>(begin), static_cast<int>(mark)});
    }
    return parameters;
}

} // namespace reticle::window
