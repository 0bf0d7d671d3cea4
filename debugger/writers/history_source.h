// What the searches through a frame need of a Session.
#pragma once

#include "debugger/session/state.h"
#include "debugger/tree/history.h"

namespace reticle {

// A template, since only Session's methods can name its state.
template <class SessionState>
HistorySource historySourceOf(SessionState& state) {
    const SessionOptions& options = state.options;
    return {state.frame(),
            *state.tree,
            state.replayer,
            options.backend,
            state.progress,
            {.threads = options.threads,
             .subgroupSize = options.subgroupSize,
             .maxSteps = options.maxSteps.value_or(defaultMaxSteps)},
            [&state](size_t command) { return state.frameWithSources(command, command + 1); }};
}

} // namespace reticle
