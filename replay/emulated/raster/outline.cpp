#include "replay/emulated/raster/outline.h"

#include "base/texel/channel.h"

namespace reticle::emulated {
namespace {

// No framebuffer reaches this far, and products of such coordinates fit 64 bits.
constexpr double farthestPixel = 1 << 20;

int64_t turnAt(const Subpixel& before, const Subpixel& here, const Subpixel& after) {
    return (here.x - before.x) * (after.y - here.y) - (here.y - before.y) * (after.x - here.x);
}

} // namespace

Subpixel snap(double x, double y) {
    const auto fixed = [](double pixels) {
        return roundToInteger(confine(pixels, -farthestPixel, farthestPixel) * subpixelsPerPixel);
    };
    return {fixed(x), fixed(y)};
}

int64_t doubledArea(Outline outline) {
    int64_t area = 0;
    for (size_t corner = 2; corner < outline.size(); ++corner)
        area += turnAt(outline[0], outline[corner - 1], outline[corner]);
    return area;
}

bool isConvex(Outline outline) {
    bool turnsLeft = false;
    bool turnsRight = false;
    for (size_t corner = 0, count = outline.size(); corner < count; ++corner) {
        const int64_t turn =
            turnAt(outline[corner], outline[(corner + 1) % count], outline[(corner + 2) % count]);
        turnsLeft |= turn < 0;
        turnsRight |= turn > 0;
    }
    return !turnsLeft || !turnsRight;
}

PixelRect boundsOf(Outline outline) {
    PixelRect bounds{INT32_MAX, INT32_MAX, 0, 0};
    const auto pixel = [](int64_t subpixel) {
        return static_cast<int32_t>(std::max<int64_t>(subpixel, 0) / subpixelsPerPixel);
    };
    for (const Subpixel& corner : outline) {
        bounds.left = std::min(bounds.left, pixel(corner.x));
        bounds.top = std::min(bounds.top, pixel(corner.y));
        bounds.right = std::max(bounds.right, pixel(corner.x + subpixelsPerPixel - 1));
        bounds.bottom = std::max(bounds.bottom, pixel(corner.y + subpixelsPerPixel - 1));
    }
    return bounds;
}

std::array<Edge, 4> edgesOf(Outline outline) {
    const int64_t winding = doubledArea(outline) > 0 ? 1 : -1;
    std::array<Edge, 4> edges{};
    for (size_t corner = 0; corner < outline.size(); ++corner) {
        const Subpixel& from = outline[corner];
        const Subpixel& to = outline[corner + 1 < outline.size() ? corner + 1 : 0];
        const int64_t perX = (from.y - to.y) * winding;
        const int64_t perY = (to.x - from.x) * winding;
        const bool isRightOrBottom = perX < 0 || (perX == 0 && perY < 0);
        edges[corner] = {perX, perY, -perX * from.x - perY * from.y - (isRightOrBottom ? 1 : 0)};
    }
    return edges;
}

} // namespace reticle::emulated
