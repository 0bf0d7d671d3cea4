// The programs and their options, as the command line spells them.
#pragma once

#include "ui/cli/programs/call.h"

namespace reticle {

// Prints the answer to --help and --version itself. Fails with a WrongCall.
Call parseCommandLine(int count, const char* const* arguments);

} // namespace reticle
