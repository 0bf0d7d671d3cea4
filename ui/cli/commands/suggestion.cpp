#include "ui/cli/commands/suggestion.h"

#include <algorithm>

namespace reticle {
namespace {

// The insertions, deletions, changes and swaps of neighbours that turn one into the other.
size_t typosBetween(std::string_view a, std::string_view b) {
    std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

} // namespace

std::string suggestionFor(std::string_view word, const std::vector<std::string>& names) {
    constexpr size_t longestWord = 64;
    size_t fewest = word.size() < 6 ? 2 : 3;
    std::string suggestion;
    for (const std::string& name : names) {
        const size_t typos = typosBetween(word.substr(0, longestWord), name);
        if (typos < fewest && 2 * typos < name.size()) {
            fewest = typos;
            suggestion = " (did you mean '" + name + "'?)";
        }
    }
    return suggestion;
}

} // namespace reticle
