// Has another back end run one command that the emulator cannot.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

// Whether the error says that the emulator lacks something, and not that the frame is wrong.
bool isRefusal(const Error& error);

// The command finds the resources as the emulator has them, and what it writes comes back. Fails with
// "unsupported" and both reasons if the machine's stand-in cannot run it either.
void runElsewhere(Machine& machine, size_t command, const Error& refusal);

} // namespace reticle::emulated
