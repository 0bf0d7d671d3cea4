// Which resources are a frame's results, and which one a name means.
#pragma once

#include "debugger/resources/usage.h"

namespace reticle {

// What was presented last, or else the last colour target.
ResourceId finalPicture(const Frame& frame);
// What the commands from `begin` to `end` leave: the last one's first attachment, or its latest write.
std::optional<Access> resultOf(const Frame& frame, size_t begin, size_t end, EmulatedReplay& emulator);
// The final picture, or else what was written last. Fails with "no-such-resource".
ResourceId finalResult(const Frame& frame, EmulatedReplay& emulator);
// The final result, and what the last draw or dispatch writes beside it; earlier ones only lead up to the
// picture. In a frame with no picture, all that shaders write.
std::vector<ResourceId> allResults(const Frame& frame, EmulatedReplay& emulator);

// By label, by a shader's name for it, or as [SET:]BINDING. Fails with "no-such-resource".
ResourceId resourceNamed(const Frame& frame, const std::string& name);
// The same, but gives no resource instead of failing.
ResourceId findResource(const Frame& frame, const std::string& name);

} // namespace reticle
