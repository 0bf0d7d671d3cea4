// Counts a draw's vertices and primitives, as a pipeline-statistics query does.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

InputCounts countInput(Machine& machine, const Draw& draw);

} // namespace reticle::emulated
