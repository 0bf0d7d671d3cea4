// Everything in a draw that comes before the rasterizer.
#pragma once

#include "replay/emulated/raster/framebuffer.h"
#include "replay/emulated/raster/shape_setup.h"
#include "replay/emulated/stages/stage_chain.h"

namespace reticle::emulated {

ShapeRules shapeRulesOf(const Frame& frame, const Draw& draw, const Framebuffer& framebuffer);

// Gives the draw's shapes in order, some thousands at a time. Their vertices last only for that call.
void forEachShapeList(Machine& machine, StageChain& chain, const ShapeRules& rules,
                      const std::function<void(std::span<const Shape>)>& visit);

} // namespace reticle::emulated
