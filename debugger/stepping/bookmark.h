// A place in a run, in terms that survive an edit: the calls, the line, and the pass of each loop.
#pragma once

#include "debugger/stepping/line_map.h"
#include "debugger/timeline/timeline.h"

namespace reticle {

// Moves `timeline` to the stop that is nearest to where `old` stands. Gives a note if it is not the same.
std::string followEdit(const Timeline& old, const LineMap& lines, Timeline& timeline);

} // namespace reticle
