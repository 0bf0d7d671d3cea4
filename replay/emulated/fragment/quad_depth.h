// The depth test for the four lanes of a quad at once, where it is the only test and the depth is the
// shape's.
#pragma once

#include "replay/emulated/fragment/quad.h"
#include "replay/emulated/raster/depth_stencil_target.h"

namespace reticle::emulated {

void testDepthOfQuads(const DepthStencilTarget& target, const SamplePattern& pattern, std::span<Quad> quads);

} // namespace reticle::emulated
