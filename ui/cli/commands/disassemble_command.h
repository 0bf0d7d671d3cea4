// The command that lists SPIR-V instructions around the stop.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

Reply showDisassembly(Request& request);

} // namespace reticle
