// A comparison as JSON and as text.
#pragma once

#include "debugger/comparison.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

// `debug` is what to type to stop at the divergence. A `limit` cuts the commands that differ; 0 keeps all.
Json jsonOfComparison(const Comparison& comparison, const std::string& debug, size_t limit);
StyledText textOfComparison(const Comparison& comparison, const std::string& debug, size_t limit);

} // namespace reticle
