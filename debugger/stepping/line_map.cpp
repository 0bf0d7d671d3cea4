#include "debugger/stepping/line_map.h"

#include <algorithm>
#include <string_view>

namespace reticle {
namespace {

using TextLines = std::span<const std::string_view>;

std::vector<std::string_view> trimmedLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        lines.push_back(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
    }
    return lines;
}

// How alike two lines are, from 0 to 100, by what they share at both ends.
uint32_t likeness(std::string_view a, std::string_view b) {
    if (a == b)
        return a.size() > 1 ? 100 : 30;
    const size_t head = std::ranges::mismatch(a, b).in1 - a.begin();
    const size_t tail =
        std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    return 1 + 80 * (head + tail) / std::max(a.size(), b.size());
}

// The alignment with the greatest total likeness, so that an edited line finds its new self among others.
std::vector<int> alignLines(TextLines before, TextLines after) {
    constexpr size_t mostPairs = 4'000'000;
    std::vector<int> moved;
    const size_t width = after.size() + 1;
    if (before.size() * width > mostPairs) {
        for (size_t line = 0; line < before.size(); ++line)
            moved.push_back(static_cast<int>(std::min(line, after.size())));
        return moved;
    }
    std::vector<uint32_t> best((before.size() + 1) * width);
    const auto paired = [&](size_t from, size_t to) {
        return likeness(before[from], after[to]) + best[(from + 1) * width + to + 1];
    };
    for (size_t from = before.size(); from-- > 0;)
        for (size_t to = after.size(); to-- > 0;)
            best[from * width + to] =
                std::max({paired(from, to), best[(from + 1) * width + to], best[from * width + to + 1]});
    for (size_t from = 0, to = 0; from < before.size();) {
        const bool isPair = to < after.size() && best[from * width + to] == paired(from, to);
        if (!isPair && to < after.size() && best[from * width + to] == best[from * width + to + 1]) {
            ++to;
            continue;
        }
        moved.push_back(static_cast<int>(to));
        ++from;
        to += isPair ? 1 : 0;
    }
    return moved;
}

std::vector<int> movedLines(TextLines before, TextLines after) {
    const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
    const size_t tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
        before.rbegin();
    const std::vector<int> middle = alignLines(before.subspan(head, before.size() - head - tail),
                                               after.subspan(head, after.size() - head - tail));
    std::vector<int> moved;
    for (size_t line = 0; line < before.size(); ++line)
        moved.push_back(static_cast<int>(line < head ? line
                                         : line < head + middle.size()
                                             ? head + middle[line - head]
                                             : line + after.size() - before.size()));
    return moved;
}

} // namespace

LineMap::LineMap(const std::vector<SourceFile>& before, const std::vector<SourceFile>& after) {
    for (const SourceFile& old : before)
        if (const auto now = std::ranges::find(after, old.name, &SourceFile::name);
            now != after.end() && now->text != old.text)
            moved_[old.name] = movedLines(trimmedLines(old.text), trimmedLines(now->text));
}

int LineMap::operator()(const std::string& file, int line) const {
    const auto found = moved_.find(file);
    if (found == moved_.end() || line < 1 || static_cast<size_t>(line) > found->second.size())
        return line;
    return found->second[line - 1] + 1;
}

} // namespace reticle
