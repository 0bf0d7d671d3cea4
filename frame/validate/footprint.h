// Whether a valid frame fits this machine.
#pragma once

#include "base/progress.h"
#include "frame/frame.h"

namespace reticle {

// Fails with "out-of-memory" if the resources that the first commands use cannot all be in the host's memory.
// It loads no blob.
void requireRoomToReplay(const Frame& frame, size_t commandCount, const Progress& progress);

} // namespace reticle
