// Runs the workgroups of a compute shader.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

void runDispatch(Machine& machine, const Dispatch& dispatch);
Launch launchThread(Machine& machine, const Dispatch& dispatch, const ThreadPick& pick);
// Runs the first, middle and last workgroup, and gives the most loop passes among them.
uint64_t probeDispatch(Machine& machine, const Dispatch& dispatch);

} // namespace reticle::emulated
