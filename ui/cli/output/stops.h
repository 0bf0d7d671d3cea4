// Stops and stack frames as JSON and as text.
#pragma once

#include "debugger/stop.h"
#include "frame/shader.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

Json jsonOfStop(const Stop& stop);
// The reason and the place, the line of source, then whatever values belong to the stop.
StyledText textOfStop(const Stop& stop, const std::vector<SourceFile>& files);

// A value with an `id`. Where the expression has none, `value` is null and `error` says why.
Json jsonOfDisplay(const Display& display);
StyledText textOfDisplay(const Display& display);

Json jsonOfStackFrame(const StackFrame& frame);
// "march at raymarch.glsl:36", with no newline.
StyledText textOfStackFrame(const StackFrame& frame);

} // namespace reticle
