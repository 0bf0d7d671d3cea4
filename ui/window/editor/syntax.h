// Just enough of a shading language's grammar to colour it, and to tell what the mouse points at.
#pragma once

#include "ui/window/editor/text_buffer.h"

#include <span>

namespace reticle::window {

enum class Token : uint8_t { Punctuation, Name, Keyword, Type, Function, Number, String, Directive, Comment };

enum class TextGrammar { Shader, Toml };

// One for each character. A line end is a Comment only inside a comment that goes on.
std::vector<Token> classify(std::u32string_view text, TextGrammar grammar = TextGrammar::Shader);
// Brings the tokens up to date after `removed` gave way to `inserted` characters. It reads only as far as
// the edit has an effect.
void reclassify(std::vector<Token>& tokens, const TextBuffer& buffer, TextRange removed, int inserted,
                TextGrammar grammar);

std::span<const std::u32string_view> shaderKeywords();

// The variable that this character is part of, with the members and indexes that lead to it: `a.b[i].c`
// for the c. Empty where there is no variable.
TextRange expressionAt(const TextBuffer& buffer, const std::vector<Token>& tokens, int position);

} // namespace reticle::window
