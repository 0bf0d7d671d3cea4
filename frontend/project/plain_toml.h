// Mends the ways in which a project that was typed on Windows or pasted from a page departs from TOML.
#pragma once

#include <string>
#include <string_view>

namespace reticle::project {

// Every line keeps its number. Text that is already TOML keeps its meaning, but that the tables of passes
// are named in lower case. Fails for nesting that would overflow the parser's stack.
std::string plainToml(const std::string& file, std::string_view text);

// The path that a string was meant to be, with forward slashes: TOML reads "art\new.png" with a line feed.
std::string pathMeantBy(std::string_view text);

} // namespace reticle::project
