// The parts of a buffer that shaders write. One buffer often holds many arrays, each bound by its own range.
#pragma once

#include "debugger/resources/usage.h"

namespace reticle {

// The latest first, without those that a later one covers.
std::vector<BufferLayout> writtenLayouts(const Frame& frame, ResourceId buffer, EmulatedReplay& emulator);

} // namespace reticle
