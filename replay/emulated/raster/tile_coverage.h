// SamplePattern::cover for all the quads of a tile at once.
#pragma once

#include "replay/emulated/raster/coverage.h"

namespace reticle::emulated {

std::array<Coverage, quadsPerTile> coverTile(const SamplePattern& pattern, const Shape& shape,
                                             const PixelRect& within, Pixel tile);

} // namespace reticle::emulated
