#include "replay/emulated/raster/framebuffer.h"

namespace reticle::emulated {

Framebuffer::Framebuffer(ResourceMemory& memory, const BeginPass& pass, const Pipeline& pipeline)
    : area(pixelRectOf(pass.area)), layers(pass.layers), isMultiview(pass.viewMask != 0),
      colors(pass.colors.size()) {
    for (size_t index = 0; index < pass.colors.size(); ++index)
        if (pass.colors[index].view.image)
            colors[index].emplace(writableSurface(memory, pass.colors[index].view), pipeline.blend, index);
    if (pass.depthStencil.view.image)
        depthStencil.emplace(writableSurface(memory, pass.depthStencil.view), pipeline.depthStencil);
}

} // namespace reticle::emulated
