// An invocation's step as JSON, and as the command that goes there.
#pragma once

#include "debugger/invocation_step.h"
#include "ui/cli/json/json.h"

namespace reticle {

// Such as "thread 3 0 0 --at /commands/cb0/ce0/disp0 --step 5".
std::string commandForMoment(const InvocationStep& moment);
// Adds `step`, `invocation` and `debug` to an object. Without a moment, `step` alone, as null.
void addMoment(Json& object, const std::optional<InvocationStep>& moment);

} // namespace reticle
