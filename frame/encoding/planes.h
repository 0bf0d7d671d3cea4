// How an image's bytes lie in a staging buffer. Colour lies as it does in a Frame, but Vulkan copies depth
// and stencil apart, where a Frame interleaves them.
#pragma once

#include "base/blob.h"
#include "base/texel/image_shape.h"

namespace reticle {

struct StagedImage {
    std::vector<VkBufferImageCopy> regions; // One for each aspect of each level.
    uint64_t size = 0;
    bool isSplit = false;
};

StagedImage stagingOf(const ImageShape& shape);

// `texels` may be short, and the rest is then zero.
void splitPlanes(const ImageShape& shape, std::span<const std::byte> texels, std::span<std::byte> staged);
Bytes joinPlanes(const ImageShape& shape, std::span<const std::byte> staged);

} // namespace reticle
