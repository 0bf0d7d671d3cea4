// What to type in order to stop at one step of one invocation.
#pragma once

#include "debugger/invocation_step.h"

#include <vector>

namespace reticle {

class Call;
struct SessionOptions;

// The pick alone: "pixel 80 45".
std::string pickCommandOf(const InvocationStep& moment);
// For the prompt: "pixel 80 45 --at /commands/cb0/re0/draw0", and then "seek 12" unless the step is 0.
std::vector<std::string> commandsToReach(const InvocationStep& moment);
// For a shell: `reticle debug` with the source and the options that shape it, and those commands.
std::string commandLineToReach(const InvocationStep& moment, const std::string& source,
                               const SessionOptions& options, bool onEmulator);
std::string commandLineToReach(const InvocationStep& moment, const Call& call);

} // namespace reticle
