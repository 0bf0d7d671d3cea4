// The commands that look at a whole frame and have a file of their own.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

DebugCommand fetchCommand();
DebugCommand statusCommand();
DebugCommand graphCommand();
DebugCommand meshCommand();
DebugCommand historyCommand();

// Moves among the current node's siblings, and lists the children of the one it reaches.
Reply walkToSibling(Request& request, int direction);

// A path from the root as an argument that means the same at any node.
std::string pathArgument(const std::string& path);

} // namespace reticle
