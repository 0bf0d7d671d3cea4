// The process of a background session: its start, its socket and its end.
#pragma once

#include "ui/cli/programs/program.h"

namespace reticle {

// --timeout, in seconds; none for never.
std::optional<double> timeoutOf(const Call& call);

// Opens the source in a new process, and shows that one's notices and errors. Gives the session's id, or
// the exit status if it could not be opened. The caller must not have started a thread.
std::variant<std::string, ExitStatus> startSession(const std::string& path, const Call& call);

} // namespace reticle
