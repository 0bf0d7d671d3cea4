// What a frame's shaders really do with its resources. A storage descriptor may be written, but only the
// shader's code says whether it is, and what its bytes mean.
#pragma once

#include "frame/access.h"
#include "frame/shader_work.h"
#include "replay/emulated/emulated_replay.h"

namespace reticle {

// A buffer through one shader's eyes.
struct BufferLayout {
    std::shared_ptr<const Program> owner; // Of the types.
    std::string name;
    Location location; // Its offset counts from the start of the buffer.
    uint64_t end = 0;
};

// Like accessesOf, without the writes that the shaders never make. The latest write comes last.
std::vector<Access> actualAccesses(const Frame& frame, size_t command, EmulatedReplay& emulator);

// As the command's shaders see it, or else the last shader in the frame that does.
std::optional<BufferLayout> layoutOf(const Frame& frame, ResourceId buffer, std::optional<size_t> command,
                                     EmulatedReplay& emulator);

// Calls `visit` with the Location of each number in the buffer.
void forEachNumber(const BufferLayout& layout, const std::function<void(const Location&)>& visit);
// As an expression would name the number at that offset.
std::string pathAt(const BufferLayout& layout, uint64_t offset);

} // namespace reticle
