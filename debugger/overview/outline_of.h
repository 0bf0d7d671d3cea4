// The outline that a Session keeps for its picked invocation.
#pragma once

#include "debugger/overview/outline.h"
#include "debugger/session/state.h"

namespace reticle {

inline RunOutline& outlineOf(Picked& picked, Timeline& timeline) {
    // Stepping by instruction changes the program.
    if (!picked.outline || picked.outline->hits.size() != timeline.program().symbols.stops.size())
        picked.outline = std::make_shared<RunOutline>(timeline);
    return *picked.outline;
}

} // namespace reticle
