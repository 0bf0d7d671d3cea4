// Just enough of a shading language's grammar to colour it, and to tell what the mouse points at.
#pragma once

#include "ui/window/editor/text_buffer.h"

namespace reticle::window {

enum class Token : uint8_t { Punctuation, Name, Keyword, Type, Function, Number, String, Directive, Comment };

// One for each character.
std::vector<Token> classify(std::u32string_view text);

// The variable that this character is part of, with the members and indexes that lead to it: `a.b[i].c`
// for the c. Empty where there is no variable.
TextRange expressionAt(const TextBuffer& buffer, const std::vector<Token>& tokens, int position);

} // namespace reticle::window
