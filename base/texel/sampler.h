// How a texture is filtered and addressed, as in VkSamplerCreateInfo.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <optional>

namespace reticle {

struct Sampler {
    VkFilter magFilter = VK_FILTER_NEAREST;
    VkFilter minFilter = VK_FILTER_NEAREST;
    VkSamplerMipmapMode mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    std::array<VkSamplerAddressMode, 3> address{}; // U, V, W. Repeat by default.
    float lodBias = 0;
    float minLod = 0;
    float maxLod = VK_LOD_CLAMP_NONE;
    float maxAnisotropy = 1;
    std::optional<VkCompareOp> compare;
    VkBorderColor border = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
    bool unnormalizedCoordinates = false;

    bool operator==(const Sampler&) const = default;
};

} // namespace reticle
