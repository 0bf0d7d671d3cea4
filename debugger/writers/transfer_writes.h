// What a command with no shader does to an element.
#pragma once

#include "debugger/writers/element.h"

namespace reticle {

struct TransferWrite {
    std::string what; // "copy", "blit", "resolve", "clear", "fill", "update" or "host write".
    // Where its bytes come from: the nearest texel for a blit, and the first sample for a resolve.
    std::optional<StoredElement> source;
};

// Absent when the command leaves the element alone.
std::optional<TransferWrite> transferWriteOf(const Frame& frame, size_t command,
                                             const StoredElement& element);

} // namespace reticle
