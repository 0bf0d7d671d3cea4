// Finding a name by a few of its letters.
#pragma once

#include <optional>
#include <string_view>

namespace reticle::window {

// Absent unless the name has the typed letters in order, in any letter case. A better match has a lower rank:
// the whole name, its start, a word's start, anywhere, initials, and last scattered letters.
std::optional<int> fuzzyRank(std::string_view typed, std::string_view name);

} // namespace reticle::window
