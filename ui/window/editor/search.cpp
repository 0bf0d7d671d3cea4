#include "ui/window/editor/search.h"

#include <algorithm>

namespace reticle::window {

std::vector<TextRange> findMatches(const TextBuffer& buffer, const TextSearch& search) {
    std::vector<TextRange> matches;
    if (search.text.empty())
        return matches;
    const std::u32string& text = buffer.text();
    const auto splitsWord = [&](int gap) {
        return gap > 0 && isWordCharacter(text[gap - 1]) && isWordCharacter(text[gap]);
    };
    const auto same = [&](char32_t a, char32_t b) {
        return a == b || (!search.matchesCase && lowerCase(a) == lowerCase(b));
    };
    const char32_t first = lowerCase(search.text[0]);
    const int length = static_cast<int>(search.text.size());
    for (int at = 0, last = buffer.size() - length; at <= last; ++at) {
        if (lowerCase(text[at]) != first ||
            !std::equal(search.text.begin(), search.text.end(), text.begin() + at, same) ||
            (search.wholeWords && (splitsWord(at) || splitsWord(at + length))))
            continue;
        matches.push_back({at, at + length});
        at += length - 1;
    }
    return matches;
}

void replaceMatches(TextEditor& editor, std::span<const TextRange> matches, std::u32string_view replacement) {
    if (matches.empty())
        return;
    const int cursor = editor.caret().position();
    int moved = cursor;
    int done = matches.front().begin;
    std::u32string text;
    for (const TextRange& match : matches) {
        text.append(editor.buffer().slice({done, match.begin})).append(replacement);
        done = match.end;
        if (match.begin < cursor)
            moved = matches.front().begin + static_cast<int>(text.size()) + std::max(cursor - match.end, 0);
    }
    editor.replace({matches.front().begin, done}, text);
    editor.select(moved, moved);
}

} // namespace reticle::window
