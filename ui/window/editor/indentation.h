// How far a new line or a brace is indented, going by the code before it.
#pragma once

#include "ui/window/editor/text_editor.h"

#include <optional>

namespace reticle::window {

// One level, as the text's first block has it: a tab or some spaces.
std::u32string_view indentUnit(const TextBuffer& buffer);

// Of the line that a break at this position starts.
std::u32string indentationAfter(const TextEditor& editor, int position);
// Of the line, if this character is a brace that would be the first thing on it.
std::optional<std::u32string> indentationOfBrace(const TextEditor& editor, int position, char32_t character);

} // namespace reticle::window
