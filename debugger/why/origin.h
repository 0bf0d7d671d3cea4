// Follows a NaN or an infinity to the operation that made it, through as many commands as it takes.
#pragma once

#include "debugger/why/invocation_trace.h"

namespace reticle {

// Of the traced expression's first NaN, or else of its first infinity.
std::optional<Explanation::Birth> originOfExpression(TraceLauncher& launcher, const InvocationTrace& trace);

// As that many commands leave it.
Texel texelAfter(const HistorySource& source, const StoredElement& texel, size_t commandCount);

} // namespace reticle
