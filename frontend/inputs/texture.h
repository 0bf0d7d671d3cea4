// Images for shaders to read, from files or made up. Mip levels are computed here, so that both back ends
// get the same bytes.
#pragma once

#include "base/image_file/image_file.h"
#include "base/texel/sampler.h"
#include "frame/resource.h"

namespace reticle {

struct TextureStyle {
    VkImageViewType view = VK_IMAGE_VIEW_TYPE_2D; // What the shader expects.
    VkFormat format = VK_FORMAT_UNDEFINED;        // To convert to. Undefined keeps the file's.
    bool bottomUp = false;                        // Puts a picture's bottom row first, as OpenGL has it.
    bool srgb = false;                            // An 8-bit picture is decoded from sRGB when it is read.
    bool mipmaps = true;
};

// Several files are the layers of an array or the faces of a cube. Fails with "cannot-open" or "unsupported",
// and with "bad-input" when the image does not suit the view.
Resource loadTexture(std::span<const std::string> paths, const TextureStyle& style);

// The same for an image that is already decoded, and suits the view.
Resource textureOf(Image image, const TextureStyle& style, std::string label);

// A chequerboard whose red grows to the right and whose green grows with the row.
Resource testPattern(const TextureStyle& style, uint32_t width = 256, uint32_t height = 256);

// All zeros.
Resource blankImage(std::string label, const ImageShape& shape);
// With one level, and the fewest layers that the view allows.
ImageShape shapeForView(VkImageViewType view, VkFormat format, uint32_t width, uint32_t height);
uint32_t fullLevelCount(const ImageShape& shape);

Sampler samplerWith(VkFilter filter, VkSamplerAddressMode address, bool mipmaps);

} // namespace reticle
