// Runs a draw, from its vertex buffers to its attachments.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

struct DrawInPass {
    const BeginPass& pass;
    const Draw& draw;
};

void runDraw(Machine& machine, const DrawInPass& command);
// Runs the first vertices and a few quads, with no attachments. Gives the most loop passes among them.
uint64_t probeDraw(Machine& machine, const DrawInPass& command);

} // namespace reticle::emulated
