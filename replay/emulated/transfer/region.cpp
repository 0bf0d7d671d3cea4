#include "replay/emulated/transfer/region.h"

namespace reticle::emulated {

ImageView viewOfLayers(const ResourceMemory& memory, ResourceId image,
                       const VkImageSubresourceLayers& layers) {
    const bool isVolume = memory.shapeOf(image).type == VK_IMAGE_TYPE_3D;
    return {.image = image,
            .type = isVolume ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D_ARRAY,
            .aspect = layers.aspectMask,
            .baseLevel = layers.mipLevel,
            .levels = 1,
            .baseLayer = layers.baseArrayLayer,
            .layers = layers.layerCount};
}

VkExtent3D extentInBlocks(const Surface& surface, const VkExtent3D& texels, bool isLayered) {
    const auto blocks = [](uint64_t count, uint32_t size) {
        return static_cast<uint32_t>((count + size - 1) / size);
    };
    return {blocks(texels.width, surface.format->blockWidth),
            blocks(texels.height, surface.format->blockHeight), isLayered ? surface.slices : texels.depth};
}

Surface partOfSurface(Surface surface, const VkOffset3D& texel, const VkExtent3D& blocks) {
    surface.bytes =
        surface.at(texel.x / surface.format->blockWidth, texel.y / surface.format->blockHeight, texel.z);
    surface.width = blocks.width;
    surface.height = blocks.height;
    surface.slices = blocks.depth;
    return surface;
}

} // namespace reticle::emulated
