// Which passes an edit changed, and what they took before it.
#pragma once

#include "debugger/profile/profile.h"
#include "debugger/tree/frame_tree.h"

namespace reticle {

// Whether any command from `begin` up to `end` runs other code in one frame than in the other.
bool runsOtherShaders(const Frame& before, const Frame& after, size_t begin, size_t end);

// Gives each pass of `report` that the edit changed its time in `earlier`.
void addTimesBefore(ProfileReport& report, const ProfileReport& earlier, const Frame& before,
                    const Frame& after, const FrameTree& tree);

} // namespace reticle
