#include "frontend/data/csv_rows.h"

#include "base/ascii.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace reticle::csv {
namespace {

// A comma comes after those beside which it would be a decimal mark.
constexpr std::string_view separators = ";\t|, ";

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks[] = {" ", "\t", "\u00a0", "\u3000", "\u200b", "\ufeff"};
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

// A quote that does not enclose its whole cell is an ordinary character.
size_t endOfCell(std::string_view text, size_t start, std::string_view ends) {
    const auto pastSpaces = [&](size_t at) { return std::min(text.find_first_not_of(' ', at), text.size()); };
    start = pastSpaces(start);
    if (text.substr(start).starts_with('"')) {
        size_t close = text.find('"', start + 1);
        while (close != std::string_view::npos && text.substr(close).starts_with("\"\""))
            close = text.find('"', close + 2);
        if (close != std::string_view::npos) {
            const size_t next = ends == " " ? close + 1 : pastSpaces(close + 1);
            if (next == text.size() || ends.find(text[next]) != std::string_view::npos)
                return next;
        }
    }
    return std::min(text.find_first_of(ends, start), text.size());
}

std::string_view unquoted(std::string_view cell) {
    cell = trimmed(cell);
    const bool isQuoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
    return isQuoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

bool isComment(std::string_view line) {
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    const std::string_view first = line.substr(0, line.find_first_of("\";\t|,"));
    return line.starts_with("//") || line.starts_with("```") ||
           (line.starts_with('#') && !standsForNoValue(first));
}

// Takes a record off the text. Gives the place in `separators` of the first that it has, if any.
size_t takeRecord(std::string_view& text, std::string_view& record) {
    size_t best = separators.size();
    size_t end = 0;
    for (size_t start = 0;; start = end + 1) {
        end = endOfCell(text, start, ";\t|,\n");
        if (start == 0 && trimmed(text.substr(0, end)).find(' ') != std::string_view::npos)
            best = separators.find(' ');
        if (end == text.size() || text[end] == '\n')
            break;
        // A tab beside another separator, or at the end of the line, is padding.
        const bool pads =
            text[end] == '\t' && (end == start || end + 1 == text.size() || text[end + 1] == '\n');
        best = pads ? best : std::min(best, separators.find(text[end]));
    }
    record = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return best;
}

} // namespace

bool standsForNoValue(std::string_view cell) {
    constexpr std::string_view markers[] = {"n/a", "na", "null", "none", "#n/a", "#nv", "?"};
    const bool isError = cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
                         cell.find(' ') == std::string_view::npos && cell == upperCase(cell);
    return isError || std::ranges::count(markers, lowerCase(cell)) != 0;
}

Records recordsOf(std::string_view text) {
    // Rows that start with a word, as titles do, decide only where there are no others.
    std::array<std::pair<size_t, size_t>, separators.size() + 1> votes{};
    Records records;
    for (int line = 1; !text.empty(); ++line) {
        const std::string_view whole = text.substr(0, text.find('\n'));
        const std::string_view bare = trimmed(whole);
        const std::string_view hint = whole.size() == 5 ? whole : unquoted(whole);
        const bool declares = records.all.empty() && hint.size() == 5 && lowerCase(hint).starts_with("sep=");
        if (declares)
            records = {.separator = hint.back(), .isDeclared = true};
        if (declares || bare.empty() || isComment(bare)) {
            text.remove_prefix(std::min(whole.size() + 1, text.size()));
            continue;
        }
        std::string_view record;
        const size_t vote = takeRecord(text, record);
        records.all.push_back({record, line});
        line += static_cast<int>(std::ranges::count(record, '\n'));
        const std::string_view start = bare.substr(bare.starts_with('"') && bare.size() > 1 ? 1 : 0);
        if (std::isalpha(static_cast<unsigned char>(start.front())) == 0)
            ++votes[vote].first;
        else if (separators.substr(vote, 1) != " " && record.find_first_of("0123456789") != record.npos)
            ++votes[vote].second;
    }
    const auto* most = std::max_element(votes.begin(), votes.end() - 1);
    const bool isSpace = separators[most - votes.begin()] == ' ';
    const bool hasVotes = most->first > 0 ? !isSpace || most->first > votes.back().first
                                          : most->second > 0 && votes.back().first == 0;
    if (!records.isDeclared && hasVotes)
        records.separator = separators[most - votes.begin()];
    return records;
}

void appendCells(std::string_view record, char separator, std::vector<std::string_view>& cells) {
    record = separator == ' ' ? trimmed(record) : record;
    for (size_t start = 0; start <= record.size();) {
        const size_t end = endOfCell(record, start, {&separator, 1});
        cells.push_back(unquoted(record.substr(start, end - start)));
        start = end + 1;
    }
}

} // namespace reticle::csv
