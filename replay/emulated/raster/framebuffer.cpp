#include "replay/emulated/raster/framebuffer.h"

#include "base/error.h"

namespace reticle {
namespace {

constexpr int32_t maxFramebufferSize = 1 << 16;

} // namespace

Framebuffer::Framebuffer(ResourceMemory& memory, const BeginPass& pass, const Pipeline& pipeline)
    : declaredArea(pass.area),
      area(intersection(pixelRectOf(pass.area), {0, 0, maxFramebufferSize, maxFramebufferSize})),
      layers(pass.layers), samples(pipeline.multisample.samples), colors(pass.colors.size()) {
    bool isFirst = true;
    const auto attach = [&](const ImageView& view) {
        const Surface surface = writableSurface(memory, view);
        if (!isFirst && surface.samples != samples)
            fail("unsupported", "the emulator cannot draw into attachments of {} and {} samples at once",
                 samples, surface.samples);
        isFirst = false;
        samples = surface.samples;
        area = intersection(area, surface.rect());
        layers = std::min(layers, surface.slices);
        return surface;
    };
    for (size_t index = 0; index < pass.colors.size(); ++index)
        if (pass.colors[index].view.image)
            colors[index].emplace(attach(pass.colors[index].view), pipeline.blend, index);
    if (pass.depthStencil.view.image)
        depthStencil.emplace(attach(pass.depthStencil.view), pipeline.depthStencil);
}

} // namespace reticle
