#include "replay/emulated/raster/gradients.h"

#include <cmath>

namespace reticle::emulated {

Gradients::Gradients(const Corner& from, const Corner& to) : corners_{&from, &to, &from} {
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    perX_[0] = x / (x * x + y * y);
    perY_[0] = y / (x * x + y * y);
}

// Any three corners give the same planes. The largest triangle gives them most precisely.
Gradients::Gradients(std::span<const Corner> polygon) : Gradients(polygon[0]) {
    const Corner& first = polygon[0];
    double largest = 0;
    for (size_t index = 2; index < polygon.size(); ++index) {
        const Corner& second = polygon[index - 1];
        const Corner& third = polygon[index];
        const double area =
            (second.x - first.x) * (third.y - first.y) - (third.x - first.x) * (second.y - first.y);
        if (std::abs(area) <= largest)
            continue;
        largest = std::abs(area);
        corners_ = {&first, &second, &third};
        perX_ = {(third.y - first.y) / area, (first.y - second.y) / area};
        perY_ = {(first.x - third.x) / area, (second.x - first.x) / area};
    }
}

template <class Number, class Value>
Plane<Number> Gradients::planeOf(const PixelRect& bounds, Value valueOf) const {
    const Corner& origin = *corners_[0];
    const double first = valueOf(origin);
    const double toSecond = valueOf(*corners_[1]) - first;
    const double toThird = valueOf(*corners_[2]) - first;
    const double perX = toSecond * perX_[0] + toThird * perX_[1];
    const double perY = toSecond * perY_[0] + toThird * perY_[1];
    return {static_cast<Number>(first + perX * (bounds.left - origin.x) + perY * (bounds.top - origin.y)),
            static_cast<Number>(perX), static_cast<Number>(perY)};
}

double Gradients::depthSlope() const {
    const auto depth = planeOf<double>({}, [](const Corner& corner) { return corner.z; });
    return std::max(std::abs(depth.perX), std::abs(depth.perY));
}

void Gradients::applyTo(Shape& shape) const {
    shape.depth = planeOf<double>(shape.bounds, [](const Corner& corner) { return corner.z; });
    shape.inverseW = planeOf<float>(shape.bounds, [](const Corner& corner) { return corner.inverseW; });
    for (size_t vertex = 1; vertex < 3; ++vertex) {
        shape.perspective[vertex - 1] =
            planeOf<float>(shape.bounds, [&](const Corner& corner) { return corner.perspective[vertex]; });
        shape.linear[vertex - 1] =
            planeOf<float>(shape.bounds, [&](const Corner& corner) { return corner.linear[vertex]; });
    }
}

} // namespace reticle::emulated
