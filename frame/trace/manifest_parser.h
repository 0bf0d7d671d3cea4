// Parses a manifest's JSON without ever holding all of it: as a tree, the commands of a large frame would
// take ten times their text.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <string_view>

namespace reticle {

struct LongLists {
    std::function<void(const nlohmann::json&)> takeCommand; // Each item of `commands`, in order.
    std::function<void(const nlohmann::json&)> takeCall;    // Each of `capture.calls`.
};

// In the result, the long lists are empty. Fails with "corrupt", "too-large" or "out-of-memory".
nlohmann::json parseManifest(std::string_view text, const LongLists& lists);

} // namespace reticle
