// Polygons whose corners are snapped to subpixels. All arithmetic on them is exact.
#pragma once

#include "replay/emulated/raster/shape.h"

namespace reticle::emulated {

struct Subpixel {
    int64_t x = 0;
    int64_t y = 0;
};
using Outline = std::span<const Subpixel>;

Subpixel snap(double x, double y);

// Twice the area. It is positive when the corners go clockwise, with y pointing down.
int64_t doubledArea(Outline outline);
bool isConvex(Outline outline);
// Cut to coordinates that are not negative.
PixelRect boundsOf(Outline outline);
// For a convex outline with some area and at most four corners. A point on an edge belongs to the polygon
// only if that is a top or a left edge.
std::array<Edge, 4> edgesOf(Outline outline);

} // namespace reticle::emulated
