// Cuts primitives to the view volume and to the shader's clip distances.
#pragma once

#include "frame/pipeline.h"
#include "replay/emulated/raster/primitive.h"

namespace reticle::emulated {

struct ClipVertex {
    std::array<double, 4> position{};
    std::array<double, 3> weights{}; // Of the primitive's own vertices.
};

bool hasFinitePositions(const Primitive& primitive, const VertexLayout& layout);

class Clipper {
public:
    Clipper(const VertexLayout& layout, const RasterState& raster)
        : layout_(layout), clipsDepth_(raster.depthClip.value_or(!raster.depthClamp)),
          nearDepth_(raster.depthFromMinusOne ? -1 : 0) {}

    // What is left, with the same winding: nothing, a point, a line or a convex polygon. Every w in it is
    // positive. It lasts until the next call.
    std::span<const ClipVertex> clip(const Primitive& primitive);

private:
    template <class Distance>
    void cut(bool isClosed, Distance distanceOf);

    const VertexLayout& layout_;
    bool clipsDepth_;
    double nearDepth_;
    std::vector<ClipVertex> kept_;
    std::vector<ClipVertex> uncut_;
};

} // namespace reticle::emulated
