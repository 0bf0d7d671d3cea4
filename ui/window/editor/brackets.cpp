#include "ui/window/editor/brackets.h"

namespace reticle::window {
namespace {

// Each opening one is followed by its partner.
constexpr std::u32string_view bracketPairs = U"()[]{}";

bool isBracket(const TextEditor& editor, int position) {
    return position >= 0 && position < editor.buffer().size() &&
           editor.tokens()[position] == Token::Punctuation &&
           bracketPairs.find(editor.buffer().text()[position]) != std::u32string_view::npos;
}

// Walks away from a bracket of this kind until it is balanced.
std::optional<int> balance(const TextEditor& editor, int from, size_t kind) {
    const char32_t* text = editor.buffer().text().data();
    const char32_t own = bracketPairs[kind];
    const char32_t partner = bracketPairs[kind ^ 1];
    const int direction = kind % 2 == 0 ? 1 : -1;
    const int beyond = direction > 0 ? editor.buffer().size() : -1;
    int depth = 1;
    for (int at = from + direction; at != beyond; at += direction) {
        if ((text[at] != own && text[at] != partner) || editor.tokens()[at] != Token::Punctuation)
            continue;
        depth += text[at] == own ? 1 : -1;
        if (depth == 0)
            return at;
    }
    return std::nullopt;
}

} // namespace

std::optional<int> partnerOf(const TextEditor& editor, int bracket) {
    if (!isBracket(editor, bracket))
        return std::nullopt;
    return balance(editor, bracket, bracketPairs.find(editor.buffer().text()[bracket]));
}

std::optional<int> unclosedBefore(const TextEditor& editor, int position, char32_t opening) {
    return balance(editor, position, bracketPairs.find(opening) + 1);
}

std::optional<int> bracketAtCursor(const TextEditor& editor) {
    for (const int position : {editor.caret().position(), editor.caret().position() - 1}) {
        if (isBracket(editor, position))
            return position;
    }
    return std::nullopt;
}

int endOfCodeBefore(const TextEditor& editor, int position) {
    const std::u32string& text = editor.buffer().text();
    while (position > 0 && (text[position - 1] <= ' ' || editor.tokens()[position - 1] == Token::Comment))
        --position;
    return position;
}

} // namespace reticle::window
