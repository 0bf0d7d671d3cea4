// Replays a draw at one pixel, fragment by fragment, through the same stages that draw it whole.
#pragma once

#include "replay/emulated/draw/draw.h"

namespace reticle::emulated {

std::vector<PixelFragment> fragmentsAtPixel(Machine& machine, const DrawInPass& command, uint32_t x,
                                            uint32_t y, uint32_t layer);
Launch launchPixel(Machine& machine, const DrawInPass& command, const PixelPick& pick);

} // namespace reticle::emulated
