#include "frame/encoding/planes.h"

#include "frame/extents.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

// Calls `move(offset in the texels, offset in the staging buffer, size)` for each depth and stencil value.
template <class Move>
void forEachPlaneValue(const ImageShape& shape, const Move& move) {
    const FormatInfo& format = formatInfo(shape.format);
    const bool has24Bits =
        shape.format == VK_FORMAT_D24_UNORM_S8_UINT || shape.format == VK_FORMAT_X8_D24_UNORM_PACK32;
    const uint32_t depthBytes = has24Bits ? 3 : bufferTexelBytes(shape.format, VK_IMAGE_ASPECT_DEPTH_BIT);
    for (const VkBufferImageCopy& region : stagingOf(shape).regions) {
        const VkImageAspectFlags aspect = region.imageSubresource.aspectMask;
        const bool isDepth = aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
        const LevelLayout level = levelLayout(shape, region.imageSubresource.mipLevel);
        const uint64_t first = level.offset + (!isDepth && format.hasDepth ? depthBytes : 0);
        const uint32_t stride = bufferTexelBytes(shape.format, aspect);
        const uint64_t count = level.layerPitch * shape.layers / format.blockBytes;
        for (uint64_t i = 0; i < count; ++i)
            move(first + i * format.blockBytes, region.bufferOffset + i * stride, isDepth ? depthBytes : 1);
    }
}

} // namespace

StagedImage stagingOf(const ImageShape& shape) {
    const VkImageAspectFlags aspects = aspectsOf(shape.format);
    StagedImage staged{.isSplit = aspects != VK_IMAGE_ASPECT_COLOR_BIT};
    for (uint32_t index = 0; index < shape.levels; ++index) {
        const LevelLayout level = levelLayout(shape, index);
        const uint64_t blocks = level.layerPitch * shape.layers / formatInfo(shape.format).blockBytes;
        for (const VkImageAspectFlags aspect :
             {VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_ASPECT_STENCIL_BIT}) {
            if ((aspects & aspect) == 0)
                continue;
            if (staged.isSplit)
                staged.size = (staged.size + 3) / 4 * 4;
            staged.regions.push_back({.bufferOffset = staged.size,
                                      .imageSubresource = {aspect, index, 0, shape.layers},
                                      .imageExtent = {level.width, level.height, level.depth}});
            staged.size += blocks * bufferTexelBytes(shape.format, aspect);
        }
    }
    return staged;
}

void splitPlanes(const ImageShape& shape, std::span<const std::byte> texels, std::span<std::byte> staged) {
    std::ranges::fill(staged, std::byte{});
    forEachPlaneValue(shape, [&](uint64_t texel, uint64_t place, uint64_t size) {
        if (texel < texels.size())
            std::memcpy(&staged[place], &texels[texel], std::min(size, texels.size() - texel));
    });
}

Bytes joinPlanes(const ImageShape& shape, std::span<const std::byte> staged) {
    Bytes texels(byteSize(shape));
    forEachPlaneValue(shape, [&](uint64_t texel, uint64_t place, uint64_t size) {
        std::memcpy(&texels[texel], &staged[place], size);
    });
    return texels;
}

} // namespace reticle
