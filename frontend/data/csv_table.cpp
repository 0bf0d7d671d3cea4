#include "frontend/data/csv_table.h"

#include "base/ascii.h"
#include "frontend/data/written_number.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace reticle::csv {
namespace {

constexpr size_t mostCells = size_t{1} << 26;
constexpr size_t mostTitleRows = 32;
constexpr const char* commentHint = "if this line is a title or a heading, start it with '#'";

bool hasDigit(std::string_view cell) {
    return cell.find_first_of("0123456789") != std::string_view::npos;
}

bool isLetter(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

bool isWord(std::string_view cell) {
    return !cell.empty() && (isLetter(cell.front()) || !hasDigit(cell)) && !isWrittenNumber(cell);
}

// Such as "1.5x", "(2)" and "n/a", but not "2024 results".
bool isDamagedNumber(std::string_view cell) {
    return standsForNoValue(cell) ||
           (hasDigit(cell) && !isLetter(cell.front()) && std::ranges::count_if(cell, isLetter) < 3 &&
            static_cast<unsigned char>(cell.back()) < 0x80);
}

bool hasNumber(const Row& row) {
    return std::ranges::any_of(row.cells, isWrittenNumber);
}

template <size_t N>
bool isOneOf(std::string_view cell, const std::string_view (&words)[N]) {
    return std::ranges::count(words, lowerCase(cell)) != 0;
}

// Lines such as "1,5" are two numbers or one. Only the other lines can tell.
bool isOneColumn(const Records& records, bool wantsIntegers, const Remarks& remarks) {
    const auto startsData = [](const Record& record) {
        std::vector<std::string_view> cells;
        appendCells(record.text.substr(0, 200), ',', cells);
        return hasDigit(record.text) && std::ranges::any_of(cells, isWrittenNumber);
    };
    const auto first = std::ranges::find_if(records.all, startsData);
    const Record* example = nullptr;
    bool isLikely = false;
    for (auto record = first; record != records.all.end(); ++record) {
        std::vector<std::string_view> whole;
        appendCells(record->text, noSeparator, whole);
        const auto isOneNumber = [&](DecimalMark mark) {
            const std::optional<Number> value = parseWrittenNumber(whole.front(), mark);
            return value && (!wantsIntegers || *value == std::floor(*value));
        };
        if (!isOneNumber(DecimalMark::Comma) && !isOneNumber(DecimalMark::Point))
            return false;
        if (whole.front().starts_with(',') || whole.front().ends_with(','))
            return false;
        const size_t split = whole.front().find(records.separator);
        if (split == std::string_view::npos) {
            isLikely = true;
            continue;
        }
        example = example != nullptr ? example : &*record;
        // No number of its own has a leading zero.
        const std::string_view rest = whole.front().substr(split + 1);
        isLikely |= rest.starts_with('0') && isAllDigits(rest.substr(1, 1));
    }
    if (example == nullptr)
        return false;
    if (first != records.all.begin() && records.separator == ',') {
        std::vector<std::string_view> heading;
        appendCells(std::prev(first)->text, ',', heading);
        if (heading.size() > 1)
            return false;
        isLikely |= std::prev(first)->line + 1 == first->line;
    }
    remarks.note(example->line,
                 fmt::format("{} is read as {}; a first line 'sep={}' makes it {}", quotedCell(example->text),
                             isLikely ? "one number" : "separate numbers", isLikely ? records.separator : ';',
                             isLikely ? "separate numbers" : "one number"));
    return isLikely;
}

class TableFinder {
public:
    TableFinder(NumberTable& table, const Remarks& remarks)
        : table_(table), rows_(table.rows), remarks_(remarks) {}

    void split(const Records& records) {
        // The rows point into the cells, which therefore must not move.
        size_t count = 0;
        for (const Record& record : records.all)
            count += 1 + std::ranges::count(record.text, table_.separator);
        if (count > mostCells)
            failAt("too-large", remarks_.path, 0,
                   fmt::format("this file has {} cells, and the limit is {}; use a .npy file", count,
                               mostCells));
        table_.cells.reserve(count);
        for (const Record& record : records.all) {
            const size_t start = table_.cells.size();
            appendCells(record.text, table_.separator, table_.cells);
            Row row{std::span(table_.cells).subspan(start), 0, record.line};
            row.written = row.cells.size();
            while (!row.cells.empty() && row.cells.back().empty())
                row.cells = row.cells.first(row.cells.size() - 1);
            if (!row.cells.empty())
                rows_.push_back(row);
            else if (row.written == 1 && !std::exchange(hasEmptyCell_, true))
                remarks_.note(row.line, "an empty cell is left out");
        }
    }

    void dropHeadings() {
        const size_t first = firstDataRow();
        for (size_t index = 0; index < first; ++index)
            if (hasNumber(rows_[index]) && !isNumberedHeading(rows_[index]))
                remarks_.note(rows_[index].line,
                              fmt::format("the row that starts with {} is taken for a title, and left out",
                                          quotedCell(rows_[index][0])));
        if (first > 0)
            checkLastHeading(first);
        // Of several, the widest names the columns: the others are titles, groups and units.
        for (size_t index = 0; index < first && table_.separator != ' '; ++index)
            if (rows_[index].cells.size() > std::max<size_t>(table_.heading.cells.size(), 1))
                table_.heading = rows_[index];
        rows_.erase(rows_.begin(), rows_.begin() + first);
    }

    void dropTotals() {
        constexpr std::string_view words[] = {"total", "totals", "sum", "summe", "gesamt", "grand total"};
        const Row last = rows_.back();
        if (rows_.size() > 1 && isOneOf(last[0].substr(0, last[0].find(':')), words)) {
            remarks_.note(last.line, fmt::format("the row {} is left out", quotedCell(last[0])));
            rows_.pop_back();
        }
    }

    void chooseColumns() {
        enum Holds : uint8_t { Nothing, Words, Numbers };
        std::vector<Holds> holds(table_.heading.cells.size());
        size_t width = 0;
        for (const Row& row : rows_) {
            width = std::max(width, row.cells.size());
            holds.resize(std::max(holds.size(), width));
            for (size_t column = 0; column < row.cells.size(); ++column)
                if (holds[column] != Numbers && !row[column].empty())
                    holds[column] = isWord(row[column]) ? Words : Numbers;
        }
        const bool hasHeading = !table_.heading.cells.empty();
        if (hasHeading && width > table_.heading.written)
            remarks_.note(table_.heading.line,
                          fmt::format("there are {} headings for {} columns", table_.heading.written, width));
        size_t unread = 0;
        for (size_t column = 0; column < holds.size(); ++column) {
            const std::string_view name = table_.heading[column];
            // With no heading, one row cannot tell a label from a mistake.
            const bool isLeftOut = holds[column] == Words
                                       ? hasHeading || rows_.size() > 1
                                       : holds[column] == Nothing && (hasHeading || table_.columns.empty());
            if (!isLeftOut)
                table_.columns.push_back(column);
            else if ((holds[column] == Words || !name.empty()) && ++unread <= mostTitleRows)
                remarks_.note(rows_.front().line,
                              fmt::format("column {} holds no numbers, and is left out",
                                          name.empty() ? std::to_string(column + 1) : quotedCell(name)));
        }
    }

    void dropIndex() {
        constexpr std::string_view names[] = {"index", "idx", "i", "id", "row", "no", "no.", "nr", "vertex"};
        const Row& heading = table_.heading;
        if (heading.cells.empty() || table_.columns.size() < 2 || table_.columns.front() != 0)
            return;
        if (isOneOf(heading[0], {"x"}) && isOneOf(heading[1], {"y"}) && isOneOf(heading[2], {"r"}))
            remarks_.note(heading.line, "the columns 'x' and 'y' are read as numbers like the others");
        const Number start = parseNumber(rows_.front()[0]) == 1 ? 1 : 0;
        for (size_t index = 0; index < rows_.size(); ++index)
            if (parseNumber(rows_[index][0]) != start + index)
                return;
        if (heading[0].empty() || heading[0] == "Unnamed: 0") {
            remarks_.note(heading.line,
                          "the first column has no name and counts the rows, so it is left out");
            table_.columns.erase(table_.columns.begin());
        } else if (isOneOf(heading[0], names)) {
            remarks_.note(heading.line, fmt::format("column {} counts the rows, but is read like the others; "
                                                    "delete its heading to leave it out",
                                                    quotedCell(heading[0])));
        }
    }

    void noteOrder() const {
        std::string letters;
        for (const size_t column : table_.columns)
            letters += table_.heading[column].size() == 1 ? lowerCase(table_.heading[column]) : "?";
        for (const std::string_view usual : {"xyzw", "rgba"})
            if (const std::string_view order = usual.substr(0, letters.size());
                letters != order && std::ranges::is_permutation(letters, order))
                remarks_.note(
                    table_.heading.line,
                    fmt::format("the columns are read in the file's order, {}, not as {}", letters, order));
    }

private:
    // As pandas writes them for an array: ",0,1,2".
    static bool isNumberedHeading(const Row& row) {
        for (size_t column = 1; column < row.cells.size(); ++column)
            if (row[column] != std::to_string(column - 1))
                return false;
        return row[0].empty();
    }

    size_t firstDataRow() const {
        size_t first = std::ranges::find_if(rows_, hasNumber) - rows_.begin();
        if (first == rows_.size()) {
            for (const Row& row : rows_)
                if (!isWord(row[0]) && !row[0].empty())
                    remarks_.fail(row.line, fmt::format("expected a number, found {}", quotedCell(row[0])));
            remarks_.fail(0, "this file holds no numbers");
        }
        // Details such as "Samples,100" may stand above the headings.
        const size_t end = std::min(first + mostTitleRows, rows_.size() - 1);
        for (size_t index = first; index < end && isWord(rows_[index][0]); ++index)
            if (!hasNumber(rows_[index]) && hasNumber(rows_[index + 1]) &&
                rows_[index].cells.size() >= rows_[index + 1].cells.size())
                return index + 1;
        if (first + 1 == rows_.size() || !isWrittenNumber(rows_[first + 1][0]))
            return first;
        const Row& row = rows_[first];
        const bool isTitle = first == 0 && isWord(row[0]) && row.cells.size() != rows_[1].cells.size();
        return isTitle || (first == 0 && isNumberedHeading(row)) ? first + 1 : first;
    }

    // A mistake in the first row must not pass for a heading.
    void checkLastHeading(size_t first) const {
        const Row& row = rows_[first - 1];
        if (row.cells.size() != rows_[first].cells.size())
            return;
        if (std::ranges::all_of(row.cells, isDamagedNumber))
            remarks_.fail(row.line,
                          fmt::format("expected a number, found {}; {}", quotedCell(row[0]), commentHint));
        const bool followsHeading = first > 1 && rows_[first - 2].line + 1 == row.line;
        if (row.cells.size() == 1 && (hasDigit(row[0]) || followsHeading))
            remarks_.note(row.line,
                          fmt::format("{} is taken for a heading, and left out", quotedCell(row[0])));
    }

    NumberTable& table_;
    std::vector<Row>& rows_;
    const Remarks& remarks_;
    bool hasEmptyCell_ = false;
};

} // namespace

std::string quotedCell(std::string_view cell) {
    size_t length = std::min({cell.size(), cell.find('\n'), size_t{60}});
    while (length > 0 && length < cell.size() && (cell[length] & 0xc0) == 0x80)
        --length;
    return fmt::format("'{}{}'", cell.substr(0, length), length < cell.size() ? "..." : "");
}

NumberTable tableIn(std::string_view text, bool wantsIntegers, const Remarks& remarks) {
    if (static_cast<size_t>(std::ranges::count(text, '\n')) > mostCells / 2)
        failAt("too-large", remarks.path, 0,
               fmt::format("this file has more than {} lines; use a .npy file", mostCells / 2));
    const Records records = recordsOf(text);
    const bool mayBeInNumbers = !records.isDeclared && (records.separator == ',' || records.separator == ' ');
    NumberTable table{.separator = mayBeInNumbers && isOneColumn(records, wantsIntegers, remarks)
                                       ? noSeparator
                                       : records.separator};
    TableFinder finder(table, remarks);
    finder.split(records);
    finder.dropHeadings();
    finder.dropTotals();
    finder.chooseColumns();
    finder.dropIndex();
    finder.noteOrder();
    return table;
}

} // namespace reticle::csv
