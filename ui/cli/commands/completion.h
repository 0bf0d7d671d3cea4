// What may follow a half-typed command.
#pragma once

#include "debugger/session.h"

namespace reticle {

struct Completions {
    size_t typed = 0;                    // How many bytes of each candidate are there already.
    std::vector<std::string> candidates; // Sorted.
};

// `line` ends at the cursor. A candidate ends with a blank when more words would follow it.
Completions completionsOf(Session& session, const std::string& line);

} // namespace reticle
