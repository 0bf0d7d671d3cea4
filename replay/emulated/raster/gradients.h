// How values that are known at a primitive's corners vary across the framebuffer.
#pragma once

#include "replay/emulated/raster/shape.h"

namespace reticle::emulated {

// A vertex in the framebuffer, after clipping.
struct Corner {
    double x = 0;
    double y = 0;
    double z = 0;
    double inverseW = 1;
    std::array<double, 3> perspective{}; // The weight of each of the primitive's vertices, divided by w.
    std::array<double, 3> linear{};
};

// It points to its corners. A value that is the same at all of them is that value everywhere, exactly.
class Gradients {
public:
    explicit Gradients(const Corner& point) : corners_{&point, &point, &point} {}
    Gradients(const Corner& from, const Corner& to);
    // Of a convex polygon.
    explicit Gradients(std::span<const Corner> polygon);

    // The larger change of depth from one pixel to the next.
    double depthSlope() const;
    // Sets the planes of depth, w and weights. The shape's bounds must be set.
    void applyTo(Shape& shape) const;

private:
    template <class Number, class Value>
    Plane<Number> planeOf(const PixelRect& bounds, Value valueOf) const;

    std::array<const Corner*, 3> corners_;
    // How the weights of the second and the third corner change with x and y.
    std::array<double, 2> perX_{};
    std::array<double, 2> perY_{};
};

} // namespace reticle::emulated
