// A draw's vertices before and after its vertex shader, and one of them ready to be stepped.
#pragma once

#include "replay/emulated/draw/draw.h"

namespace reticle::emulated {

DrawMesh meshOfVertices(Machine& machine, const DrawInPass& command, uint32_t instance);
Launch launchVertex(Machine& machine, const DrawInPass& command, const VertexPick& pick);

} // namespace reticle::emulated
