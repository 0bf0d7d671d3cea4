#include "base/escaping/csv_cell.h"

#include "base/escaping/printable.h"

namespace reticle {

std::string csvCell(std::string_view text) {
    std::string cell = "\"";
    bool mayStartCell = true;
    for (const char letter : printable(text)) {
        if (mayStartCell && std::string_view("=+-@").find(letter) != std::string_view::npos)
            cell += '\'';
        if (letter == '\t')
            cell += "\\x09";
        else
            cell.append(letter == '"' ? 2 : 1, letter);
        // Where decimals have commas, a spreadsheet splits at semicolons, and sees no quotes in mid-cell.
        mayStartCell = letter == ';' || (mayStartCell && (letter == ' ' || letter == '"'));
    }
    return cell + '"';
}

} // namespace reticle
