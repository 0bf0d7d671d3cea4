#include "replay/emulated/draw/geometry.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

// It bounds the memory that a large draw takes.
constexpr size_t shapesInList = 4096;

} // namespace

ShapeRules shapeRulesOf(const Frame& frame, const Draw& draw, const Framebuffer& framebuffer) {
    ShapeRules rules{.raster = frame[draw.pipeline].raster,
                     .viewports = draw.viewports,
                     .layers = framebuffer.layers,
                     .isMultiview = framebuffer.isMultiview};
    if (rules.viewports.empty()) {
        const auto [left, top, right, bottom] = framebuffer.area;
        rules.viewports.push_back({static_cast<float>(left), static_cast<float>(top),
                                   static_cast<float>(right - left), static_cast<float>(bottom - top), 0, 1});
    }
    for (size_t viewport = 0; viewport < rules.viewports.size(); ++viewport)
        rules.scissors.push_back(viewport < draw.scissors.size()
                                     ? intersection(pixelRectOf(draw.scissors[viewport]), framebuffer.area)
                                     : framebuffer.area);
    if (framebuffer.depthStencil && framebuffer.depthStencil->surface().format->hasDepth)
        rules.depthFormat = framebuffer.depthStencil->surface().format;
    rules.limitsDepthToUnit =
        std::ranges::count(frame.device.extensions, "VK_EXT_depth_range_unrestricted") == 0;
    return rules;
}

void forEachShapeList(Machine& machine, StageChain& chain, const ShapeRules& rules,
                      const std::function<void(std::span<const Shape>)>& visit) {
    ShapeSetup setup(chain.layout(), rules);
    std::vector<Shape> shapes;
    const auto flush = [&] {
        machine.progress.throwIfCancelled();
        if (!shapes.empty())
            visit(shapes);
        shapes.clear();
    };
    chain.run([&](const PrimitiveList& list) {
        for (size_t index = 0; index < list.size() && !rules.raster.discard; ++index) {
            setup.add(primitiveOf(list[index], list.lineages[index]), shapes);
            if (shapes.size() >= shapesInList)
                flush();
        }
        flush();
    });
}

} // namespace reticle::emulated
