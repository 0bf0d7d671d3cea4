#include "frontend/inputs/given.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {

bool GivenInputs::isOptional(size_t index) const {
    return std::ranges::count(optional_, given_[index].name) > 0;
}

void GivenInputs::offer(const std::function<bool(const NamedText&)>& take) {
    for (size_t i = 0; i < given_.size(); i++) {
        try {
            if (take(given_[i]))
                claimed_[i] = true;
        } catch (const Error&) {
            if (!isOptional(i))
                throw;
        }
    }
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
    size_t unclaimed = 0;
    while (unclaimed < given_.size() && (claimed_[unclaimed] || isOptional(unclaimed)))
        ++unclaimed;
    if (unclaimed == given_.size())
        return;
    const auto listed = std::span(existing).first(std::min(existing.size(), mostListed));
    fail("bad-input", "there is no {} '{}'; this source has {}{}", what_, given_[unclaimed].name,
         existing.empty() ? "none" : fmt::to_string(fmt::join(listed, ", ")),
         listed.size() < existing.size() ? " and more" : "");
}

} // namespace reticle
