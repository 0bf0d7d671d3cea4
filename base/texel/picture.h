// One two-dimensional image as it is seen: tightly packed, top row first, one sample a pixel.
#pragma once

#include "base/blob.h"
#include "base/texel/format.h"

namespace reticle {

struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT; // Never a compressed one.
    Blob bytes;
    bool opaque = false; // Alpha counts as 1 on screen and in a PNG.
};

// The pixel's channels as numbers, whatever the format's kind.
std::array<double, 4> pixelAt(const Picture& picture, uint32_t x, uint32_t y);
// Four bytes a pixel, as a screen or a PNG shows it: clamped to 0..1, with no change of gamma.
Bytes toRgba8(const Picture& picture);

} // namespace reticle
