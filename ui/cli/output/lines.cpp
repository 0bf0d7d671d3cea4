#include "ui/cli/output/lines.h"

#include <algorithm>

namespace reticle {

StyledText textOfLines(std::string_view lines, Style style, std::string_view indent) {
    StyledText text;
    size_t start = 0;
    do {
        const size_t end = std::min(lines.find('\n', start), lines.size());
        text.add(start == 0 || start == end ? "" : indent).line(lines.substr(start, end - start), style);
        start = end + 1;
    } while (start < lines.size());
    return text;
}

} // namespace reticle
