// Pairs of (), [] and {}. Those in comments and strings do not count.
#pragma once

#include "ui/window/editor/text_editor.h"

#include <optional>

namespace reticle::window {

// The position of the other half of the bracket at this position.
std::optional<int> partnerOf(const TextEditor& editor, int bracket);
// The innermost `opening` before the position that is not closed before it.
std::optional<int> unclosedBefore(const TextEditor& editor, int position, char32_t opening);
// The bracket after the cursor, or else the one before it.
std::optional<int> bracketAtCursor(const TextEditor& editor);

// The position just after the last character before this one that is neither blank nor in a comment.
int endOfCodeBefore(const TextEditor& editor, int position);

} // namespace reticle::window
