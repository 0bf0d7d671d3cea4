#include "replay/emulated/draw/geometry.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

// These bound the memory that a large draw takes.
constexpr uint64_t verticesShadedTogether = 1 << 15;
constexpr size_t shapesInList = 4096;

} // namespace

ShapeRules shapeRulesOf(const Frame& frame, const Draw& draw, const Framebuffer& framebuffer) {
    ShapeRules rules{
        .raster = frame[draw.pipeline].raster, .viewports = draw.viewports, .layers = framebuffer.layers};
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

void forEachShapeList(Machine& machine, const Draw& draw, VertexStage& vertices, const ShapeRules& rules,
                      const std::function<void(std::span<const Shape>)>& visit) {
    ShapeSetup setup(vertices.layout(), rules);
    std::vector<Shape> shapes;
    const auto flush = [&] {
        machine.progress.throwIfCancelled();
        if (!shapes.empty())
            visit(shapes);
        shapes.clear();
    };
    const auto addInstance = [&](const ShadedVertices& shaded, uint32_t instance) {
        for (uint32_t number = 0; number < shaded.assembly.primitives.size(); ++number) {
            setup.add(shaded.primitive(instance, number), shapes);
            if (shapes.size() >= shapesInList)
                flush();
        }
    };

    for (const DrawCall& call : drawCallsOf(*machine.memory, draw)) {
        const Assembly assembly =
            assemble(*machine.memory, draw, machine.frame[draw.pipeline].vertexInput, call);
        const uint64_t together = std::max<uint64_t>(verticesShadedTogether / call.count, 1);
        for (uint64_t first = 0; first < call.instances; first += together) {
            const uint32_t instances = std::min(together, call.instances - first);
            const ShadedVertices shaded = vertices.shade(assembly, first, instances);
            for (uint32_t instance = 0; instance < instances && !rules.raster.discard; ++instance)
                addInstance(shaded, first + instance);
            flush();
        }
    }
}

} // namespace reticle::emulated
