// An image view or a texel buffer, as a shader reaches it. Many threads may read one at once.
#pragma once

#include "base/texel/image_shape.h"

#include <span>
#include <vector>

namespace reticle {

// With no format it is unbound: it reads as zero and has no size. A texel buffer is a 1D image.
struct Texture {
    const FormatInfo* format = nullptr;
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    std::byte* bytes = nullptr;
    std::vector<LevelLayout> levels; // The view's own. Each offset leads to the view's first layer.
    uint32_t layers = 1;             // Six for each cube.
    uint32_t samples = 1;
    bool readsStencil = false;
    VkComponentMapping swizzle{};
};

// x, y, z within the level. Each face of a cube is a layer.
struct TexelPlace {
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;
    int32_t layer = 0;
    int32_t level = 0;
    int32_t sample = 0;
};

// The bytes of the texel, or of its compressed block. Empty outside the view.
std::span<std::byte> texelBytes(const Texture& texture, const TexelPlace& place);
// Decoded and swizzled. Outside the view it is zero, with an alpha of 1 if the format has none.
Texel fetchTexel(const Texture& texture, const TexelPlace& place);

} // namespace reticle
