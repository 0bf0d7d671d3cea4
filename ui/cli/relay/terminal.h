// This process's own standard output and standard error.
#pragma once

#include <cstdio>
#include <string_view>

namespace reticle {

// A stream that the caller closed would lend its number to the next file or socket, which would then get the
// output. After this call it is open, and refuses all use.
void reserveStandardStreams();

bool takesColour(FILE* stream);
// Flushed at once, so that a program on a pipe gets each answer before it sends the next command.
bool putText(FILE* stream, std::string_view text);

} // namespace reticle
