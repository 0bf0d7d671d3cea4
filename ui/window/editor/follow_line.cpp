#include "ui/window/editor/follow_line.h"

#include <algorithm>
#include <vector>

namespace reticle::window {
namespace {

using Lines = std::vector<std::string_view>;

// Indenting a line does not make it another.
Lines unindentedLines(std::string_view text) {
    Lines lines;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        start = std::min(text.find_first_not_of(" \t", start), end);
        lines.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

// The line itself counts for more than all its neighbours together.
int resemblance(const Lines& before, int from, const Lines& after, int to) {
    constexpr int reach = 3;
    int score = 0;
    for (int offset = -reach; offset <= reach; ++offset) {
        const auto old = static_cast<size_t>(from) + offset;
        const auto now = static_cast<size_t>(to) + offset;
        if (old < before.size() && now < after.size() && !before[old].empty() && before[old] == after[now])
            score += offset == 0 ? 2 * reach + 1 : 1;
    }
    return score;
}

} // namespace

int followLine(std::string_view before, std::string_view after, int line) {
    if (before == after)
        return line;
    const Lines old = unindentedLines(before);
    const Lines now = unindentedLines(after);
    const int oldCount = static_cast<int>(old.size());
    const int nowCount = static_cast<int>(now.size());
    const int row = std::clamp(line, 1, oldCount) - 1;

    const int head = static_cast<int>(std::ranges::mismatch(old, now).in1 - old.begin());
    if (row < head)
        return row + 1;
    const int tail = static_cast<int>(
        std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first - old.rbegin());
    if (row >= oldCount - tail)
        return row + nowCount - oldCount + 1;

    int best = std::clamp(row, head, std::max(head, nowCount - tail - 1));
    for (int candidate = head; candidate < nowCount - tail; ++candidate) {
        if (resemblance(old, row, now, candidate) > resemblance(old, row, now, best))
            best = candidate;
    }
    return std::min(best + 1, nowCount);
}

} // namespace reticle::window
