#include "ui/cli/output/table.h"

#include "base/escaping/printable.h"

#include <algorithm>
#include <utility>

namespace reticle {
namespace {

size_t charactersIn(const std::string& text) {
    return std::ranges::count_if(printable(text), [](char byte) { return (byte & 0xc0) != 0x80; });
}

} // namespace

StyledText textOfTable(const std::vector<TextRow>& rows, std::string_view indent) {
    constexpr size_t gap = 2;
    std::vector<size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t column = 0; column < row.size(); ++column)
            if (!row[column].text.empty())
                widths[column] = std::max(widths[column], charactersIn(row[column].text) + gap);
    }
    StyledText text;
    for (const TextRow& row : rows) {
        text.add(indent);
        size_t owedBlanks = 0;
        for (size_t column = 0; column < row.size(); ++column) {
            const TextCell& cell = row[column];
            if (!cell.text.empty())
                text.add(std::string(std::exchange(owedBlanks, 0), ' ')).add(cell.text, cell.style);
            owedBlanks += widths[column] - charactersIn(cell.text);
        }
        text.line();
    }
    return text;
}

} // namespace reticle
