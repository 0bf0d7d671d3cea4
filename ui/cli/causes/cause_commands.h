// The commands that ask where a value came from.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

DebugCommand whyCommand();

// `history NAME[INDEX]`
Reply showElementHistory(Request& request);

} // namespace reticle
