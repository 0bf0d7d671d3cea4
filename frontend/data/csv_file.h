// Reads the numbers of a CSV file, row by row, as spreadsheets and scripts save them. What could mean two
// things gets a notice, or fails with its line.
#pragma once

#include "base/blob.h"
#include "base/error.h"
#include "frontend/data/scalar.h"

namespace reticle {

struct CsvNumbers {
    Bytes bytes;
    size_t columns = 0;
    std::vector<std::string> headings; // Of the columns that were read, in lower case. Some may be empty.
    std::vector<Diagnostic> notices;
};

// By its extension.
bool isCsvFile(const std::string& path);
CsvNumbers readCsv(const std::string& path, const Scalar& type);

} // namespace reticle
