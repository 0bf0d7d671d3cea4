// Turns primitives into shapes: clipping, the viewport, facing, polygon modes, widths and depth bias.
#pragma once

#include "replay/emulated/raster/clipper.h"
#include "replay/emulated/raster/gradients.h"
#include "replay/emulated/raster/outline.h"

namespace reticle::emulated {

struct ShapeRules {
    RasterState raster;
    std::vector<VkViewport> viewports;
    std::vector<PixelRect> scissors; // One for each viewport, within the render area.
    uint32_t layers = 1;
    bool isMultiview = false;
    const FormatInfo* depthFormat = nullptr;
    bool limitsDepthToUnit = true;
    // Also gives shapes that are culled or wholly scissored, for pixel history.
    bool keepsRejected = false;
};

class ShapeSetup {
public:
    ShapeSetup(const VertexLayout& layout, ShapeRules rules);

    // Appends the primitive's shapes, which do not overlap unless they are a polygon's lines or points.
    void add(const Primitive& primitive, std::vector<Shape>& shapes);

private:
    Corner project(const ClipVertex& vertex) const;
    double depthBias(const Gradients& gradients) const;
    void addPolygon();
    void addLine(const Corner& from, const Corner& to);
    void addPoint(const Corner& centre);
    Shape* addShape(std::span<const Subpixel> outline, const Gradients& gradients);

    const VertexLayout& layout_;
    ShapeRules rules_;
    Clipper clipper_;
    // Of the primitive that is being added.
    Shape common_;
    double bias_ = 0;
    std::vector<Corner> corners_;
    std::vector<Subpixel> outline_;
    std::vector<Shape>* shapes_ = nullptr;
};

} // namespace reticle::emulated
