#include "frontend/data/buffer_file.h"

#include "base/file_size.h"
#include "base/files.h"
#include "frontend/data/csv_file.h"
#include "frontend/data/numpy_file.h"

#include <algorithm>

namespace reticle {

Bytes readBufferFile(const std::string& path, std::optional<Scalar> type, std::vector<Diagnostic>* notices) {
    std::vector<Diagnostic> unheard;
    std::vector<Diagnostic>& said = notices != nullptr ? *notices : unheard;
    if (isCsvFile(path)) {
        CsvNumbers numbers = readCsv(path, type.value_or(Scalar{Scalar::Kind::Float, 4}));
        said.insert(said.end(), numbers.notices.begin(), numbers.notices.end());
        return std::move(numbers.bytes);
    }
    checkFileSize(path, 2048, "a buffer");
    const std::string extension = extensionOf(path);
    if (extension == ".npy")
        return readNumpy(path, type, said);
    constexpr std::string_view otherTables[] = {".txt", ".json", ".xlsx", ".xls", ".ods", ".npz"};
    if (std::ranges::count(otherTables, extension) != 0)
        said.push_back(
            {path, 0, "its bytes are taken as they are; numbers are read from .csv, .tsv and .npy", false});
    return readFile(path);
}

} // namespace reticle
