#include "replay/emulated/raster/shape_setup.h"

#include "base/texel/channel.h"

#include <cmath>

namespace reticle::emulated {
namespace {

constexpr double maxPointSize = 1024;
constexpr double maxLineWidth = 1024;

std::array<float, 2> depthLimitsOf(const ShapeRules& rules, const VkViewport& viewport) {
    std::array<float, 2> limits{-INFINITY, INFINITY};
    if (rules.raster.depthClamp)
        limits = {std::min(viewport.minDepth, viewport.maxDepth),
                  std::max(viewport.minDepth, viewport.maxDepth)};
    if (rules.limitsDepthToUnit)
        for (float& limit : limits)
            limit = confine(limit, 0.0F, 1.0F);
    return limits;
}

} // namespace

ShapeSetup::ShapeSetup(const VertexLayout& layout, ShapeRules rules)
    : layout_(layout), rules_(std::move(rules)), clipper_(layout, rules_.raster) {}

void ShapeSetup::add(const Primitive& primitive, std::vector<Shape>& shapes) {
    const std::span<const ClipVertex> clipped = clipper_.clip(primitive);
    if (clipped.empty())
        return;
    common_.primitive = primitive;
    common_.provoking = rules_.raster.lastVertexProvokes ? 2 : 0;
    const VertexWords provoking = primitive.vertices[common_.provoking];
    common_.primitiveId = layout_.primitiveId ? provoking[*layout_.primitiveId] : primitive.lineage.id;
    // Vulkan leaves a layer or a viewport that is out of range undefined. The first one stands in.
    common_.layer = provoking[layout_.layer] < rules_.layers ? provoking[layout_.layer] : 0;
    if (rules_.isMultiview)
        common_.layer = primitive.lineage.view;
    common_.viewport =
        provoking[layout_.viewport] < rules_.viewports.size() ? provoking[layout_.viewport] : 0;
    common_.depthLimits = depthLimitsOf(rules_, rules_.viewports[common_.viewport]);
    common_.frontFacing = true;
    common_.isCulled = false;
    bias_ = 0;
    shapes_ = &shapes;

    corners_.clear();
    for (const ClipVertex& vertex : clipped)
        corners_.push_back(project(vertex));
    if (primitive.corners == 1)
        addPoint(corners_[0]);
    else if (primitive.corners == 2)
        addLine(corners_[0], corners_[1]);
    else
        addPolygon();
}

// It works in 32-bit floats, as devices do, so that vertices snap to the subpixels that they choose.
Corner ShapeSetup::project(const ClipVertex& vertex) const {
    const VkViewport& viewport = rules_.viewports[common_.viewport];
    const float inverseW = 1 / static_cast<float>(vertex.position[3]);
    const auto along = [&](size_t axis, float scale, float offset) {
        return static_cast<float>(vertex.position[axis]) * inverseW * scale + offset;
    };
    const float depthRange = viewport.maxDepth - viewport.minDepth;
    Corner corner{.x = along(0, viewport.width / 2, viewport.x + viewport.width / 2),
                  .y = along(1, viewport.height / 2, viewport.y + viewport.height / 2),
                  .z = rules_.raster.depthFromMinusOne
                           ? along(2, depthRange / 2, (viewport.maxDepth + viewport.minDepth) / 2)
                           : along(2, depthRange, viewport.minDepth),
                  .inverseW = inverseW};
    for (size_t own = 0; own < 3; ++own) {
        corner.perspective[own] = vertex.weights[own] * inverseW;
        corner.linear[own] = vertex.weights[own] *
                             floatAt(common_.primitive.vertices[own], layout_.position[3]) /
                             vertex.position[3];
    }
    return corner;
}

// Vulkan's "Depth Bias Computation".
double ShapeSetup::depthBias(const Gradients& gradients) const {
    if (!rules_.raster.depthBias || rules_.depthFormat == nullptr)
        return 0;
    double resolution = std::ldexp(1.0, -rules_.depthFormat->bits[0]);
    if (rules_.depthFormat->kind == NumericKind::Sfloat) {
        double largest = 0x1p-126;
        for (const Corner& corner : corners_)
            largest = std::max(largest, std::abs(corner.z));
        resolution = std::ldexp(1.0, std::ilogb(largest) - 23);
    }
    const auto [constant, clamp, slope] = *rules_.raster.depthBias;
    const double bias = gradients.depthSlope() * slope + resolution * constant;
    if (clamp > 0)
        return std::min<double>(bias, clamp);
    return clamp < 0 ? std::max<double>(bias, clamp) : bias;
}

void ShapeSetup::addPolygon() {
    outline_.clear();
    for (const Corner& corner : corners_)
        outline_.push_back(snap(corner.x, corner.y));
    const int64_t area = doubledArea(outline_);
    const RasterState& raster = rules_.raster;
    common_.frontFacing = raster.frontFace == VK_FRONT_FACE_CLOCKWISE ? area > 0 : area < 0;
    common_.isCulled =
        (raster.cullMode & (common_.frontFacing ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT)) != 0;
    if (common_.isCulled && !rules_.keepsRejected)
        return;

    const Gradients gradients(corners_);
    bias_ = depthBias(gradients);
    if (raster.polygonMode == VK_POLYGON_MODE_POINT) {
        for (const Corner& corner : corners_)
            addPoint(corner);
    } else if (raster.polygonMode == VK_POLYGON_MODE_LINE) {
        for (size_t index = 0; index < corners_.size(); ++index)
            addLine(corners_[index], corners_[(index + 1) % corners_.size()]);
    } else if (outline_.size() == 3 || (outline_.size() == 4 && isConvex(outline_))) {
        addShape(outline_, gradients);
    } else {
        for (size_t index = 2; index < outline_.size(); ++index) {
            const std::array triangle{outline_[0], outline_[index - 1], outline_[index]};
            // Snapping can turn a sliver over, and it would then cover its neighbour's pixels again.
            if ((doubledArea(triangle) > 0) == (area > 0))
                addShape(triangle, gradients);
        }
    }
}

// A rectangle around the segment, as with Vulkan's strict lines.
void ShapeSetup::addLine(const Corner& from, const Corner& to) {
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    const double length = std::sqrt(x * x + y * y);
    if (length == 0)
        return;
    const double scale = confine<double>(rules_.raster.lineWidth, 1, maxLineWidth) / 2 / length;
    const Subpixel side = snap(-y * scale, x * scale);
    const Subpixel start = snap(from.x, from.y);
    const Subpixel end = snap(to.x, to.y);
    const std::array<Subpixel, 4> rectangle{{{start.x - side.x, start.y - side.y},
                                             {end.x - side.x, end.y - side.y},
                                             {end.x + side.x, end.y + side.y},
                                             {start.x + side.x, start.y + side.y}}};
    addShape(rectangle, Gradients(from, to));
}

void ShapeSetup::addPoint(const Corner& centre) {
    double written = 0;
    for (size_t own = 0; own < common_.primitive.corners; ++own)
        written += centre.linear[own] * floatAt(common_.primitive.vertices[own], layout_.pointSize);
    const double size = confine(written, 1.0, maxPointSize);
    const Subpixel low = snap(centre.x - size / 2, centre.y - size / 2);
    const Subpixel high = snap(centre.x + size / 2, centre.y + size / 2);
    const std::array<Subpixel, 4> square{{low, {high.x, low.y}, high, {low.x, high.y}}};
    if (Shape* shape = addShape(square, Gradients(centre))) {
        const auto step = static_cast<float>(1 / size);
        shape->pointCoord = {{{static_cast<float>(0.5 + (shape->bounds.left - centre.x) / size), step, 0},
                              {static_cast<float>(0.5 + (shape->bounds.top - centre.y) / size), 0, step}}};
    }
}

Shape* ShapeSetup::addShape(Outline outline, const Gradients& gradients) {
    const PixelRect bounds = boundsOf(outline);
    const PixelRect visible = intersection(bounds, rules_.scissors[common_.viewport]);
    if (doubledArea(outline) == 0 || (visible.empty() && !rules_.keepsRejected))
        return nullptr;
    Shape& shape = shapes_->emplace_back(common_);
    shape.bounds = bounds;
    shape.visible = visible;
    shape.edges = edgesOf(outline);
    gradients.applyTo(shape);
    shape.depth.atCorner += bias_;
    return &shape;
}

} // namespace reticle::emulated
