// The command that shows an expression across a quad or a workgroup.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

Reply showLanes(Request& request);

} // namespace reticle
