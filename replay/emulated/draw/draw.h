// Runs a draw, from its vertex buffers to its attachments.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

struct DrawInPass {
    const BeginPass& pass;
    const Draw& draw;

    // The one that stands for all where a single view is inspected.
    uint32_t firstView() const { return pass.viewMask == 0 ? 0 : std::countr_zero(pass.viewMask); }
};

VkShaderStageFlagBits lastStageBeforeRasterizer(const Pipeline& pipeline);

void runDraw(Machine& machine, const DrawInPass& command);
// Runs the first vertices and a few quads, with no attachments. Gives the most loop passes among them.
uint64_t probeDraw(Machine& machine, const DrawInPass& command);

} // namespace reticle::emulated
