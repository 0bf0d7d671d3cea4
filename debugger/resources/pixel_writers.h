// Which commands can have made a pixel of an image what it is.
#pragma once

#include "debugger/results.h"

namespace reticle {

// A pixel in an image's own rows.
struct ImagePixel {
    ResourceId image;
    uint32_t x = 0;
    uint32_t y = 0;
    ImagePart part;
};

struct PixelWriter {
    size_t command = 0;
    ImagePixel pixel;          // In the image that the command writes.
    std::string role;          // As Access has it.
    bool hasFragments = false; // It is a draw, and the image is attached.
    uint32_t layer = 0;        // Of that draw's framebuffer.
};

// In the frame's order, among the first `commandCount` commands and since the last Present before them. A
// resolve, a copy or a blit leads on to the writers of its source.
std::vector<PixelWriter> writersOf(const Frame& frame, ImagePixel pixel, size_t commandCount);

// Fails with "no-such-invocation" outside the picture. x and y are as the picture is seen.
ImagePixel pixelOf(const Frame& frame, ResourceId image, int64_t x, int64_t y, ImagePart part = {});

} // namespace reticle
