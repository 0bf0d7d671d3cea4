#include "ui/cli/commands/suggestion.h"

#include "base/edit_distance.h"

namespace reticle {

std::string suggestionFor(std::string_view word, const std::vector<std::string>& names) {
    size_t fewest = word.size() < 6 ? 2 : 3;
    std::string suggestion;
    for (const std::string& name : names) {
        const size_t typos = editDistance(word, name);
        if (typos < fewest && 2 * typos < name.size()) {
            fewest = typos;
            suggestion = " (did you mean '" + name + "'?)";
        }
    }
    return suggestion;
}

} // namespace reticle
