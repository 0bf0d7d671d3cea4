#include "replay/emulated/raster/clipper.h"

#include <algorithm>
#include <cmath>

namespace reticle::emulated {
namespace {

// It always goes from the inner vertex, so that two triangles cut their shared edge at the same point.
ClipVertex crossing(const ClipVertex& inner, double innerDistance, const ClipVertex& outer,
                    double outerDistance) {
    const double along = innerDistance / (innerDistance - outerDistance);
    ClipVertex vertex = inner;
    for (size_t axis = 0; axis < 4; ++axis)
        vertex.position[axis] += along * (outer.position[axis] - inner.position[axis]);
    for (size_t corner = 0; corner < 3; ++corner)
        vertex.weights[corner] += along * (outer.weights[corner] - inner.weights[corner]);
    return vertex;
}

bool isAllNegative(const Primitive& primitive, uint32_t word) {
    return std::ranges::all_of(primitive.vertices,
                               [&](VertexWords vertex) { return floatAt(vertex, word) < 0; });
}

} // namespace

bool hasFinitePositions(const Primitive& primitive, const VertexLayout& layout) {
    for (const VertexWords vertex : primitive.vertices)
        for (const uint32_t word : layout.position)
            if (!std::isfinite(floatAt(vertex, word)))
                return false;
    return true;
}

// Sutherland and Hodgman's algorithm, for one plane.
template <class Distance>
void Clipper::cut(bool isClosed, Distance distanceOf) {
    if (std::ranges::all_of(kept_, [&](const ClipVertex& vertex) { return distanceOf(vertex) >= 0; }))
        return;
    uncut_.swap(kept_);
    kept_.clear();
    for (size_t index = 0; index < uncut_.size(); ++index) {
        const ClipVertex& here = uncut_[index];
        const ClipVertex& next = uncut_[(index + 1) % uncut_.size()];
        const double hereDistance = distanceOf(here);
        const double nextDistance = distanceOf(next);
        if (hereDistance >= 0)
            kept_.push_back(here);
        if (!isClosed && index + 1 == uncut_.size())
            break;
        if (hereDistance > 0 && nextDistance < 0)
            kept_.push_back(crossing(here, hereDistance, next, nextDistance));
        else if (hereDistance < 0 && nextDistance > 0)
            kept_.push_back(crossing(next, nextDistance, here, hereDistance));
    }
}

std::span<const ClipVertex> Clipper::clip(const Primitive& primitive) {
    if (!hasFinitePositions(primitive, layout_) ||
        std::ranges::any_of(layout_.cullDistances,
                            [&](uint32_t word) { return isAllNegative(primitive, word); }))
        return {};
    kept_.assign(primitive.corners, {});
    for (size_t corner = 0; corner < primitive.corners; ++corner) {
        for (size_t axis = 0; axis < 4; ++axis)
            kept_[corner].position[axis] = floatAt(primitive.vertices[corner], layout_.position[axis]);
        kept_[corner].weights[corner] = 1;
    }

    const bool isClosed = primitive.corners == 3;
    if (clipsDepth_) {
        cut(isClosed,
            [&](const ClipVertex& vertex) { return vertex.position[2] - nearDepth_ * vertex.position[3]; });
        cut(isClosed, [](const ClipVertex& vertex) { return vertex.position[3] - vertex.position[2]; });
    }
    for (size_t axis = 0; axis < 2; ++axis) {
        cut(isClosed, [&](const ClipVertex& vertex) { return vertex.position[3] + vertex.position[axis]; });
        cut(isClosed, [&](const ClipVertex& vertex) { return vertex.position[3] - vertex.position[axis]; });
    }
    for (const uint32_t word : layout_.clipDistances) {
        cut(isClosed, [&](const ClipVertex& vertex) {
            double distance = 0;
            for (size_t corner = 0; corner < primitive.corners; ++corner)
                if (vertex.weights[corner] != 0)
                    distance += vertex.weights[corner] * floatAt(primitive.vertices[corner], word);
            return distance;
        });
    }

    const auto isInFront = [](const ClipVertex& vertex) {
        return static_cast<float>(vertex.position[3]) > 0;
    };
    if (kept_.size() < primitive.corners || !std::ranges::all_of(kept_, isInFront))
        return {};
    return kept_;
}

} // namespace reticle::emulated
