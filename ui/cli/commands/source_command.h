// The `source` command: a few lines around the current one, or those that are asked for.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

Reply showSource(Request& request);

} // namespace reticle
