// A draw's vertices before and after its vertex shader, and one of them ready to be stepped.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

DrawMesh meshOfDraw(Machine& machine, const Draw& draw, uint32_t instance);
Launch launchVertex(Machine& machine, const Draw& draw, const VertexPick& pick);

} // namespace reticle::emulated
