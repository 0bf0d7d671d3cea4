// From the words after "reticle" to a program and its Call.
#pragma once

#include "ui/cli/arguments/call.h"

namespace reticle {

// Fails with a WrongCall. A call for --help needs nothing else.
Call parseCommandLine(std::vector<std::string> words);

// Adds where to read about the program's options.
WrongCall wrongCallOf(const CliProgram& program, std::string_view message);

} // namespace reticle
