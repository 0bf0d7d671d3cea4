#include "ui/window/shell_model/fuzzy.h"

#include "base/ascii.h"

#include <string>

namespace reticle::window {
namespace {

bool hasInOrder(std::string_view letters, std::string_view text) {
    size_t from = 0;
    for (const char letter : letters) {
        if (letter == ' ')
            continue;
        from = text.find(letter, from);
        if (from++ == std::string_view::npos)
            return false;
    }
    return true;
}

} // namespace

std::optional<int> fuzzyRank(std::string_view typed, std::string_view name) {
    const std::string wanted = reticle::lowerCase(typed);
    const std::string text = reticle::lowerCase(name);
    std::string initials;
    for (size_t i = 0; i < text.size(); ++i) {
        if (i == 0 || text[i - 1] == ' ')
            initials += text[i];
    }
    int rank = 0;
    for (const bool matches :
         {text == wanted, text.starts_with(wanted), text.find(" " + wanted) != std::string::npos,
          text.find(wanted) != std::string::npos, hasInOrder(wanted, initials), hasInOrder(wanted, text)}) {
        if (matches)
            return rank;
        ++rank;
    }
    return std::nullopt;
}

} // namespace reticle::window
