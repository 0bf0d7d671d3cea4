// Splits the text of a CSV file into cells, whichever separator it has.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reticle::csv {

// A line that is neither blank nor a comment. A quoted cell may carry it over several.
struct Record {
    std::string_view text;
    int line = 0;
};

constexpr char noSeparator = '\n';

struct Records {
    std::vector<Record> all;
    char separator = noSeparator; // The commonest among the lines with digits. A space stands for any run.
    bool isDeclared = false;      // By a line "sep=;".
};

// They point into `text`.
Records recordsOf(std::string_view text);

// Appends them without their padding and quotes. They point into `record`.
void appendCells(std::string_view record, char separator, std::vector<std::string_view>& cells);

// Such as "#DIV/0!" and "n/a".
bool standsForNoValue(std::string_view cell);

} // namespace reticle::csv
