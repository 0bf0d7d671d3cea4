// The parts of a buffer that shaders write. One buffer often holds many arrays, each bound by its own range.
#pragma once

#include "debugger/resources/usage.h"

namespace reticle {

struct BoundLayout {
    ResourceId buffer;
    BufferLayout layout;
    bool isWritten = false;
};

// Each block of the command's shaders.
std::vector<BoundLayout> boundLayouts(const Frame& frame, size_t command, EmulatedReplay& emulator);

// What follows a variable's name for the number at that offset, such as "[3].mass". Absent if none starts
// there.
std::optional<std::string> pathWithin(const Location& location, uint64_t end, uint64_t offset);

// The latest first, without those that a later one covers.
std::vector<BufferLayout> writtenLayouts(const Frame& frame, ResourceId buffer, EmulatedReplay& emulator);

} // namespace reticle
