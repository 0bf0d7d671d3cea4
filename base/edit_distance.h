// How near a mistyped name is to a known one.
#pragma once

#include "base/ascii.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace reticle {

// The fewest letters to add, remove, change or swap, whatever their case. Only the start of a name counts.
inline size_t editDistance(std::string_view first, std::string_view second) {
    constexpr size_t longest = 64;
    const std::string one = lowerCase(first.substr(0, longest));
    const std::string other = lowerCase(second.substr(0, longest));
    std::array<size_t, longest + 1> row{};
    std::iota(row.begin(), row.end(), 0);
    auto above = row;
    for (size_t y = 0; y < one.size(); ++y) {
        const auto twoAbove = std::exchange(above, row);
        row[0] = y + 1;
        for (size_t x = 0; x < other.size(); ++x) {
            row[x + 1] = std::min({above[x + 1] + 1, row[x] + 1, above[x] + (one[y] == other[x] ? 0 : 1)});
            if (x > 0 && y > 0 && one[y] == other[x - 1] && one[y - 1] == other[x])
                row[x + 1] = std::min(row[x + 1], twoAbove[x - 1] + 1);
        }
    }
    return row[other.size()];
}

} // namespace reticle
