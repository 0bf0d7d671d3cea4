// Four fragments of one shape on their way from the rasterizer to the attachments.
#pragma once

#include "replay/emulated/raster/coverage.h"

namespace reticle::emulated {

struct Quad {
    const Shape* shape = nullptr;
    Pixel corner;
    uint32_t sample = 0; // Which one it is shaded for, when each has its own invocation.
    uint32_t lanes = 0;  // A bit for each that is not a helper. With none, the quad does not run.
    Coverage rasterized = 0;
    Coverage offered = 0; // To this invocation: gl_SampleMaskIn.
    Coverage alive = 0;
    Coverage failedStencil = 0;
    Coverage failedDepth = 0;

    // At a point in a lane's pixel, before it is clamped.
    float depthAt(uint32_t lane, float x, float y) const {
        const Pixel pixel = pixelOfLane(corner, lane);
        return static_cast<float>(shape->depth.at(pixel.x - shape->bounds.left + double{x},
                                                  pixel.y - shape->bounds.top + double{y}));
    }
};

} // namespace reticle::emulated
