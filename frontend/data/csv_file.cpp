#include "frontend/data/csv_file.h"

#include "base/ascii.h"
#include "base/file_size.h"
#include "base/files.h"
#include "base/text.h"
#include "frontend/data/csv_table.h"
#include "frontend/data/written_number.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace csv {
namespace {

struct Sighting {
    std::string_view cell;
    int line = 0;

    explicit operator bool() const { return line != 0; }
};

// The first cell of each kind that bears on the file's decimal mark.
struct MarkEvidence {
    Sighting point;           // 1.5
    Sighting comma;           // 1,5
    Sighting pointOrGroup;    // 1.234
    Sighting commaOrGroup;    // 1,234
    bool showsGroups = false; // 1.234,5
};

MarkEvidence evidenceIn(const NumberTable& table) {
    MarkEvidence found;
    for (const Row& row : table.rows) {
        for (auto column = table.columns.begin(); column != table.columns.end() && *column < row.cells.size();
             ++column) {
            const std::string_view cell = row[*column];
            const bool hasPoint = cell.find('.') != std::string_view::npos;
            const bool hasComma = cell.find(',') != std::string_view::npos;
            if (!hasComma && (!hasPoint || (found.point && !found.comma)))
                continue;
            const bool withPoint = parseWrittenNumber(cell, DecimalMark::Point).has_value();
            const bool withComma = parseWrittenNumber(cell, DecimalMark::Comma).has_value();
            Sighting& kind = withPoint && withComma ? (hasPoint ? found.pointOrGroup : found.commaOrGroup)
                             : withPoint            ? found.point
                                                    : found.comma;
            if (!kind && (withPoint || withComma))
                kind = {cell, row.line};
            found.showsGroups |= hasPoint && hasComma;
        }
    }
    return found;
}

DecimalMark decimalMarkOf(const NumberTable& table, bool wantsIntegers, const Remarks& remarks) {
    const MarkEvidence found = evidenceIn(table);
    if (found.point && found.comma)
        remarks.fail(std::max(found.point.line, found.comma.line),
                     fmt::format("{} in line {} and {} in line {} have different decimal marks; use one "
                                 "throughout",
                                 quotedCell(found.point.cell), found.point.line, quotedCell(found.comma.cell),
                                 found.comma.line));
    const auto settled = [&](DecimalMark mark, const Sighting& doubt, const char* other) {
        if (doubt && !found.showsGroups)
            remarks.note(doubt.line,
                         fmt::format("{} is read as {}; {}", quotedCell(doubt.cell),
                                     static_cast<double>(*parseWrittenNumber(doubt.cell, mark)), other));
        return mark;
    };
    constexpr const char* ifDecimal = "if it is a fraction, give it the decimal mark of the other numbers";
    constexpr const char* ifThousands = "if it is in thousands, write it with no separator";
    if (found.point)
        return settled(DecimalMark::Point, found.commaOrGroup, ifDecimal);
    if (found.comma)
        return settled(DecimalMark::Comma, found.pointOrGroup, ifDecimal);
    if (!found.commaOrGroup)
        return settled(DecimalMark::Point,
                       table.separator == ';' || wantsIntegers ? found.pointOrGroup : Sighting(),
                       ifThousands);
    if (wantsIntegers && !found.pointOrGroup)
        return settled(DecimalMark::Point, found.commaOrGroup, "the buffer holds integers");
    if (table.separator == ';' && !found.pointOrGroup)
        return settled(DecimalMark::Comma, found.commaOrGroup, ifThousands);
    remarks.fail(found.commaOrGroup.line,
                 fmt::format("the comma in {} could be a decimal mark or separate thousands; write the "
                             "numbers with a decimal point and no separators",
                             quotedCell(found.commaOrGroup.cell)));
}

class CellReader {
public:
    CellReader(const NumberTable& table, const Scalar& type, const Remarks& remarks)
        : table_(table), type_{type.kind, type.bytes}, remarks_(remarks),
          mark_(decimalMarkOf(table, type.kind != Scalar::Kind::Float, remarks)),
          widest_(
              *std::ranges::max_element(table.rows, {}, [](const Row& row) { return row.cells.size(); })) {}

    Bytes readAll() {
        Bytes bytes;
        std::vector<Number> sums(table_.columns.size());
        size_t summedColumns = 0;
        for (const Row& row : table_.rows) {
            summedColumns = 0;
            for (size_t place = 0; place < sums.size() && !endsBefore(row, table_.columns[place]); ++place) {
                const Number value = numberAt(row, table_.columns[place]);
                bytes.resize(bytes.size() + type_.bytes);
                storeScalar(type_, value, &bytes[bytes.size() - type_.bytes]);
                summedColumns += std::abs(value - sums[place]) < std::abs(value) * 1e-9L ? 1 : 0;
                sums[place] += value;
            }
        }
        if (table_.rows.size() > 3 && summedColumns == sums.size())
            remarks_.note(table_.rows.back().line, "this row is the sum of those above, but is read like "
                                                   "them; if it holds totals, start it with '#'");
        return bytes;
    }

private:
    // A list with no headings may wrap anywhere. In a table, a short row lacks a value.
    bool endsBefore(const Row& row, size_t column) {
        if (column < row.cells.size() || !table_.heading.cells.empty() || row.written == widest_.written)
            return false;
        if (!std::exchange(isRagged_, true))
            remarks_.note(row.line, fmt::format("this row has {} of the {} cells of line {}; the numbers "
                                                "follow one another with no gap",
                                                row.cells.size(), widest_.cells.size(), widest_.line));
        return true;
    }

    Number numberAt(const Row& row, size_t column) const {
        const std::string_view cell = row[column];
        const std::optional<Number> value = parseWrittenNumber(cell, mark_);
        // Hexadecimal gives the bits, whatever their sign.
        const bool isBits = type_.kind == Scalar::Kind::Signed && cell.starts_with("0x");
        const std::optional<std::string> wanted =
            value ? misfitOf(*value, isBits ? Scalar{Scalar::Kind::Unsigned, type_.bytes} : type_)
                  : "a number";
        if (!wanted)
            return *value;
        const bool isInThousands = value && cell.find('.') != std::string_view::npos &&
                                   mark_ == DecimalMark::Point &&
                                   parseWrittenNumber(cell, DecimalMark::Comma);
        const char* fix = cell.empty()    ? "fill it in, or start the line with '#' to leave it out"
                          : isInThousands ? "if it is in thousands, write it with no separator"
                          : value         ? "change it, or the buffer's type"
                                          : "write it as in -1.5, or start the line with '#' to leave it out";
        remarks_.fail(row.line, fmt::format("expected {}, found {} in column {}; {}", *wanted,
                                            quotedCell(cell), column + 1, fix));
    }

    const NumberTable& table_;
    Scalar type_;
    const Remarks& remarks_;
    DecimalMark mark_;
    const Row& widest_;
    bool isRagged_ = false;
};

} // namespace
} // namespace csv

bool isCsvFile(const std::string& path) {
    return extensionOf(path) == ".csv" || extensionOf(path) == ".tsv";
}

CsvNumbers readCsv(const std::string& path, const Scalar& type) {
    checkFileSize(path, 512, "CSV");
    const std::string text = readText(path).text;
    CsvNumbers numbers;
    const csv::Remarks remarks{path, numbers.notices};
    const csv::NumberTable table = csv::tableIn(text, type.kind != Scalar::Kind::Float, remarks);
    numbers.bytes = csv::CellReader(table, type, remarks).readAll();
    numbers.columns = table.columns.size();
    for (const size_t column : table.columns)
        if (column < table.heading.cells.size())
            numbers.headings.push_back(lowerCase(table.heading[column]));
    return numbers;
}

} // namespace reticle
