// Lavapipe compiles a pipeline when a command first uses it. A rehearsal makes it do so before the clock
// starts.
#pragma once

#include "frame/frame.h"

namespace reticle {

// The frame with other commands: each pipeline's first use, cut down until it does next to no work.
Frame rehearsalOf(const Frame& frame);

} // namespace reticle
