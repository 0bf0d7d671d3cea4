// What a mistyped name was probably meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reticle {

// " (did you mean 'render'?)", or nothing if no name is near.
std::string suggestionFor(std::string_view word, const std::vector<std::string>& names);

} // namespace reticle
