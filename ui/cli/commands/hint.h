// What would have worked, where an error of the Session cannot say it in the words of commands.
#pragma once

#include "debugger/session.h"

namespace reticle {

// Empty if there is nothing to add.
std::string hintAfter(const Error& error, Session& session);

// A command that picks an invocation, such as "pixel 80 45".
std::string likelyPick(const Session& session);

} // namespace reticle
