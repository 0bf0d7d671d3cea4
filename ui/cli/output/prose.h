// Explanations, laid out for a terminal. In prose an empty line ends a paragraph, a paragraph that starts
// with a blank is shown as it is, and code goes in `backquotes`.
#pragma once

#include "ui/cli/output/styled_text.h"

namespace reticle {

// None is empty.
std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separator);

// Each of its lines ends with a newline. Backquotes become quotes.
std::string wrapped(std::string_view prose, std::string_view indent = {});
std::string indented(std::string_view lines, std::string_view indent);
std::string inCapitals(std::string text);
// The term, and from that column on its meaning, with no newline.
StyledText textOfTerm(std::string_view term, std::string_view meaning, size_t column);

} // namespace reticle
