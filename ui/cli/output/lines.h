// Text that is meant to have several lines, such as a compiler's message or a page of help.
#pragma once

#include "ui/cli/output/styled_text.h"

namespace reticle {

// It ends its last line. The indent goes before all but the first, so that none passes for a new message.
StyledText textOfLines(std::string_view lines, Style style = Style::Plain, std::string_view indent = {});

} // namespace reticle
