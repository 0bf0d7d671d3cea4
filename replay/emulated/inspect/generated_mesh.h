// The mesh that a draw's tessellation or geometry shader makes.
#pragma once

#include "replay/emulated/draw/draw.h"

namespace reticle::emulated {

DrawMesh generatedMesh(Machine& machine, const DrawInPass& command, uint32_t instance,
                       VkShaderStageFlagBits stage);

} // namespace reticle::emulated
