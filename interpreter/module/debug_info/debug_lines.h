// The way down a level for one who finds, only in using them, that the described variables are malformed.
#pragma once

#include "interpreter/module/debug_info.h"

namespace reticle {

// As readDebugInfo, with no described variables, and with a warning that gives the fault.
DebugInfo readDebugLines(const Module& module, const std::string& fault);

} // namespace reticle
