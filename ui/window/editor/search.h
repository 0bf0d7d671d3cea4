// Finding and replacing plain text.
#pragma once

#include "ui/window/editor/text_editor.h"

namespace reticle::window {

struct TextSearch {
    std::u32string text;
    bool matchesCase = false;
    bool wholeWords = false;

    bool operator==(const TextSearch&) const = default;
};

// In order, and none overlaps another.
std::vector<TextRange> findMatches(const TextBuffer& buffer, const TextSearch& search);
// As one step of the history.
void replaceMatches(TextEditor& editor, std::span<const TextRange> matches, std::u32string_view replacement);

} // namespace reticle::window
