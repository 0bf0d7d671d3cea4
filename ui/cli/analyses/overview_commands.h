// The commands that show the whole run at a glance: `values`, `passes` and `calls`.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

std::vector<DebugCommand> overviewCommands();

} // namespace reticle
