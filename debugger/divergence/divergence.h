// Finds the first value on which the GPU and the emulator disagree, in the invocation that made a result.
// Both run the same instrumented shader, and their logs are compared.
#pragma once

#include "debugger/comparison.h"
#include "debugger/tree/history.h"
#include "debugger/writers/element.h"

namespace reticle {

struct DivergenceQuestion {
    StoredElement element; // It differs after the commands from `begin` to `end`.
    size_t begin = 0;
    size_t end = 0;
    double tolerance = 0;
    // Whether the element differs in these contents of its resource too.
    std::function<bool(const Blob&)> differsIn;
    uint32_t index = 0; // In a buffer: its place in the outermost array that holds it.
};

// If there is none, or it cannot be looked for, the failure says why.
Divergence findDivergence(const HistorySource& source, const DivergenceQuestion& question);

} // namespace reticle
