#include "ui/window/model/snapshot.h"

#include <algorithm>

namespace reticle::window {

std::vector<Diagnostic> Snapshot::diagnostics() const {
    std::vector<Diagnostic> all = problem ? problem->diagnostics : std::vector<Diagnostic>();
    if (source && !outdated())
        all.insert(all.end(), source->notices.begin(), source->notices.end());
    if (preview) {
        for (const std::string& notice : preview->rendering.notices)
            all.push_back({.message = notice, .isError = false});
    }
    for (const std::string& notice : notices) {
        if (std::ranges::count(all, notice, &Diagnostic::message) == 0)
            all.push_back({.message = notice, .isError = false});
    }
    return all;
}

std::string Snapshot::errorOf(const Mark& mark) const {
    const auto found = placements.find(mark.id);
    return found == placements.end() ? "" : found->second.error;
}

} // namespace reticle::window
