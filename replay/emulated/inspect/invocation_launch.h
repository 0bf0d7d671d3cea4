// One invocation of a tessellation or geometry shader, ready to be stepped.
#pragma once

#include "replay/emulated/draw/draw.h"

namespace reticle::emulated {

Launch launchInvocation(Machine& machine, const DrawInPass& command, const InvocationPick& pick);

// Fails with "no-such-invocation" unless the draw has the stage.
void requireStage(const Pipeline& pipeline, VkShaderStageFlagBits stage);

} // namespace reticle::emulated
