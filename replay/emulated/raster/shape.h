// A convex piece of a primitive in the framebuffer: its edges in fixed point, which decide exactly what it
// covers, and the planes along which its values vary.
#pragma once

#include "replay/emulated/machine/surface.h"
#include "replay/emulated/raster/primitive.h"

namespace reticle::emulated {

constexpr int32_t subpixelsPerPixel = 256;

// A point, in subpixels, is inside where the value is not negative. The fill rule is folded in.
struct Edge {
    int64_t perX = 0;
    int64_t perY = 0;
    int64_t atZero = 0;

    int64_t at(int64_t x, int64_t y) const { return perX * x + perY * y + atZero; }
};

// x and y are pixels from the top left corner of the shape's bounds.
template <class Number>
struct Plane {
    Number atCorner = 0;
    Number perX = 0;
    Number perY = 0;

    template <class Coordinate>
    Coordinate at(Coordinate x, Coordinate y) const {
        return atCorner + perX * x + perY * y;
    }
};

struct Shape {
    Primitive primitive;
    uint32_t provoking = 0; // Which of its vertices.
    uint32_t primitiveId = 0;
    bool frontFacing = true;
    bool isCulled = false;
    uint32_t layer = 0;
    uint32_t viewport = 0;

    std::array<Edge, 4> edges{}; // One that is all zero accepts everything.
    PixelRect bounds;
    PixelRect visible; // The bounds within the scissor and the render area.

    Plane<double> depth;
    std::array<float, 2> depthLimits{};
    Plane<float> inverseW;
    // The weights of the second and the third vertex. The perspective ones are still divided by w.
    std::array<Plane<float>, 2> perspective;
    std::array<Plane<float>, 2> linear;
    std::array<Plane<float>, 2> pointCoord;
};

} // namespace reticle::emulated
