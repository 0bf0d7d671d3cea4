// A pass's attachments, as one pipeline tests and writes them.
#pragma once

#include "replay/emulated/raster/color_target.h"
#include "replay/emulated/raster/depth_stencil_target.h"

namespace reticle::emulated {

struct Framebuffer {
    // Makes the attachments writable, so it comes before any descriptor that may show them is bound.
    Framebuffer(ResourceMemory& memory, const BeginPass& pass, const Pipeline& pipeline);

    PixelRect area;
    uint32_t layers;
    bool isMultiview; // Each view is drawn into the layer of its number.
    std::vector<std::optional<ColorTarget>> colors;
    std::optional<DepthStencilTarget> depthStencil;
};

} // namespace reticle::emulated
