// Each of these adds what it finds in one function to the DebugInfo.
#pragma once

#include "interpreter/module/debug_info/placed_code.h"

namespace reticle {

// For exact info: its stops and its variables, as they are written.
void planExactly(const Module& module, const DebugTables& tables, uint32_t function, DebugInfo& info);

// One stop for each statement, and for each pass of a loop. It takes the frames from a DebugValue that turns
// out to be no assignment.
void planStops(const Module& module, const DebugTables& tables, PlacedCode& code, DebugInfo& info);

void planLocals(const Module& module, const DebugTables& tables, const PlacedCode& code, DebugInfo& info);

// When `v.x = ...` is removed, what is computed from the whole of `v` has an older x. That is harmless to the
// shader, which never uses it, but it must not be shown in any variable.
void distrustStaleParts(const Module& module, const PlacedCode& code, std::vector<DebugLocal>& locals);

} // namespace reticle
