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

// By label, by a shader's name for it, or as [SET:]BINDING. Fails with "no-such-resource".
ResourceId resourceNamed(const Frame& frame, const std::string& name);
// Also by its name or path in the tree, since labels may repeat.
ResourceId resourceToRender(const Frame& frame, const std::string& name);
// The same as resourceNamed, but gives no resource instead of failing.
ResourceId findResource(const Frame& frame, const std::string& name);

} // namespace reticle
