// Where a stage's input that is not finite comes from: a fragment's from its vertices, and a vertex's from
// its buffer.
#pragma once

#include "debugger/why/invocation_trace.h"

namespace reticle {

// Null if all are finite. One whose variable is part of `name` is preferred.
const StageWord* nonFiniteInput(const InvocationTrace& trace, uint32_t invocation, const std::string& name);

// None when a tessellation or geometry shader lies between.
std::vector<VertexPick> verticesOfFragment(const HistorySource& source, size_t command,
                                           const PixelPick& pixel);

std::optional<StoredElement> attributeOfVertex(const Frame& frame, const InvocationTrace& vertex,
                                               uint32_t location);

} // namespace reticle
