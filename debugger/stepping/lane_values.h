// An expression in each invocation of the picked one's group, as that invocation comes to the same stop.
#pragma once

#include "debugger/expression/expression.h"
#include "debugger/stop.h"

namespace reticle {

// It may move the timeline.
std::vector<LaneValue> valuesInLanes(Timeline& timeline, Expression& expression, size_t limit);

} // namespace reticle
