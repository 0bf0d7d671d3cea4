// For command lines that are printed for the user to paste into sh, bash, zsh or fish.
#pragma once

#include <string>

namespace reticle {

// One word with nothing expanded, in quotes if it needs them.
std::string shellWord(const std::string& text);
// The same for a file, which no program then takes for an option.
std::string shellPath(const std::string& path);

} // namespace reticle
