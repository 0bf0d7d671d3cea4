// This process's own standard output and standard error.
#pragma once

#include <cstdio>
#include <string_view>

namespace reticle {

bool takesColour(FILE* stream);
// Flushed at once, so that a program on a pipe gets each answer before it sends the next command.
bool putText(FILE* stream, std::string_view text);

} // namespace reticle
