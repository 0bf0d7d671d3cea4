// Finds the table in a CSV file: where its data starts and ends, and which columns hold numbers.
#pragma once

#include "base/error.h"
#include "frontend/data/csv_rows.h"

namespace reticle::csv {

// Where what is said about a file goes.
struct Remarks {
    const std::string& path;
    std::vector<Diagnostic>& notices;

    void note(int line, std::string message) const {
        notices.push_back({path, line, std::move(message), false});
    }
    [[noreturn]] void fail(int line, std::string message) const {
        failAt("bad-input", path, line, std::move(message));
    }
};

struct Row {
    std::span<const std::string_view> cells; // Without empty ones at the end.
    uint32_t written = 0;                    // With them.
    int line = 0;

    std::string_view operator[](size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

struct NumberTable {
    std::vector<std::string_view> cells; // What the rows point into.
    Row heading;                         // It may have no cells.
    std::vector<Row> rows;
    std::vector<size_t> columns; // Those to read, in order.
    char separator = noSeparator;
};

// It points into `text`. Whether the numbers are to be integers settles what "1,5" is.
NumberTable tableIn(std::string_view text, bool wantsIntegers, const Remarks& remarks);

// For a message: in quotes, and not too long.
std::string quotedCell(std::string_view cell);

} // namespace reticle::csv
