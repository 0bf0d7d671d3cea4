// Rows of text in aligned columns.
#pragma once

#include "ui/cli/output/styled_text.h"

namespace reticle {

struct TextCell {
    std::string text;
    Style style = Style::Plain;
};
using TextRow = std::vector<TextCell>;

// A column that is empty in every row takes no room.
StyledText textOfTable(const std::vector<TextRow>& rows, std::string_view indent = "  ");

} // namespace reticle
