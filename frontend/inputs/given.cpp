#include "frontend/inputs/given.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {

void GivenInputs::offer(const std::function<bool(const NamedText&)>& take) {
    for (size_t i = 0; i < given_.size(); i++)
        if (take(given_[i]))
            claimed_[i] = true;
}

std::optional<std::string> GivenInputs::find(const std::vector<std::string>& names) {
    std::optional<std::string> found;
    offer([&](const NamedText& entry) {
        const bool matches = !entry.name.empty() && std::ranges::count(names, entry.name) > 0;
        if (matches)
            found = entry.text;
        return matches;
    });
    return found;
}

void GivenInputs::checkAllClaimed(const std::vector<std::string>& existing) const {
    constexpr size_t mostListed = 40;
    const auto unclaimed = std::find(claimed_.begin(), claimed_.end(), false);
    if (unclaimed == claimed_.end())
        return;
    const auto listed = std::span(existing).first(std::min(existing.size(), mostListed));
    fail("bad-input", "there is no {} '{}'; this source has {}{}", what_,
         given_[unclaimed - claimed_.begin()].name,
         existing.empty() ? "none" : fmt::to_string(fmt::join(listed, ", ")),
         listed.size() < existing.size() ? " and more" : "");
}

} // namespace reticle
