// The dimensions of an image, and where each texel lies in its bytes. Bytes are tightly packed and
// ordered by mip level, then layer, slice, row, texel (or block) and sample.
#pragma once

#include "base/texel/format.h"

namespace reticle {

struct ImageShape {
    VkImageType type = VK_IMAGE_TYPE_2D;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t depth = 1;
    uint32_t levels = 1;
    uint32_t layers = 1;
    uint32_t samples = 1;

    bool operator==(const ImageShape&) const = default;
};

// One mip level. Pitches and the offset are in bytes; a row is a row of blocks when compressed.
struct LevelLayout {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t depth = 0;
    uint64_t offset = 0;
    uint64_t rowPitch = 0;
    uint64_t slicePitch = 0;
    uint64_t layerPitch = 0;
};

LevelLayout levelLayout(const ImageShape& shape, uint32_t level);
uint64_t byteSize(const ImageShape& shape);

} // namespace reticle
