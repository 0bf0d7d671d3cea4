// Looks for endless loops by running a few invocations of a few commands.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

// As EmulatedReplay::probeLoops.
uint64_t probeFrame(Machine& machine);

} // namespace reticle::emulated
