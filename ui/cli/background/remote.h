// A background session, as another process sees it.
#pragma once

#include "ui/cli/programs/script.h"
#include "ui/cli/relay/relay.h"

namespace reticle {

// In the order of their ids. Some may have died.
std::vector<std::string> sessionIds();
// None if there is no such session. What a dead one has left is removed.
std::optional<LocalConnection> findSession(const std::string& id);
// The same, but fails with a WrongCall that names the sessions there are.
LocalConnection connectToSession(const std::string& id);

// Runs the pick and the commands.
ExitStatus runInSession(const std::string& id, const CommandScript& script, const Console& console);
// Runs the pick, and then what is typed at a prompt or comes on standard input.
ExitStatus converseWithSession(const std::string& id, const CommandScript& script, const Console& console);

} // namespace reticle
