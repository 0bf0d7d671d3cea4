// The commands, and the whole command line, that stop at a moment of an invocation.
#pragma once

#include "debugger/invocation_step.h"
#include "debugger/session.h"

namespace reticle {

// A pick, and then a seek unless the step is the first.
std::vector<std::string> commandsToReach(const InvocationStep& moment);
// For a POSIX shell. It opens the source as the session has it now.
std::string debugLine(const Session& session, const InvocationStep& moment, bool onEmulator);

} // namespace reticle
