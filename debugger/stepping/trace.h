// The values that each statement produced, found by running the invocation again.
#pragma once

#include "debugger/stepping/code_map.h"
#include "debugger/stop.h"
#include "debugger/timeline/timeline.h"

namespace reticle {

// What a Produce operation assigns, under the name of its target, as the timeline comes to it.
Value assignedValue(Timeline& timeline, const Op& op, size_t limit);

// Leaves the timeline at the end of the run.
Trace traceRun(Timeline& timeline, const std::optional<CodePlace>& only, size_t limit);

} // namespace reticle
