#include "frame/extents.h"

#include "base/memory/room.h"

#include <algorithm>

namespace reticle {

VkImageAspectFlags aspectsOf(VkFormat format) {
    const FormatInfo& info = formatInfo(format);
    const VkImageAspectFlags aspects =
        (info.hasDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) | (info.hasStencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    return aspects != 0 ? aspects : VkImageAspectFlags{VK_IMAGE_ASPECT_COLOR_BIT};
}

Blob wholeContents(const Resource& resource) {
    if (resource.contents.size() == resource.size)
        return resource.contents;
    requireRoom(resource.size, "'" + resource.label + "'");
    Bytes bytes(resource.size);
    std::ranges::copy(resource.contents.bytes(), bytes.begin());
    return Blob(std::move(bytes));
}

uint64_t sizeOf(const Frame& frame, const BufferRange& range) {
    const uint64_t whole = frame[range.buffer].size;
    return std::min(range.size, whole - std::min(range.offset, whole));
}

ImageView spelledOut(const Frame& frame, ImageView view) {
    const ImageShape& shape = frame[view.image].image.value();
    if (view.format == VK_FORMAT_UNDEFINED)
        view.format = shape.format;
    if (view.levels == VK_REMAINING_MIP_LEVELS)
        view.levels = shape.levels - view.baseLevel;
    if (view.layers != VK_REMAINING_ARRAY_LAYERS)
        return view;
    const bool isSliced = shape.type == VK_IMAGE_TYPE_3D && view.type != VK_IMAGE_VIEW_TYPE_3D;
    view.layers = (isSliced ? levelLayout(shape, view.baseLevel).depth : shape.layers) - view.baseLayer;
    return view;
}

uint32_t bufferTexelBytes(VkFormat format, VkImageAspectFlags aspect) {
    if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT)
        return 1;
    if (aspect == VK_IMAGE_ASPECT_DEPTH_BIT)
        return format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D16_UNORM_S8_UINT ? 2 : 4;
    return formatInfo(format).blockBytes;
}

uint32_t indexBytes(VkIndexType type) {
    return type == VK_INDEX_TYPE_UINT32 ? 4 : type == VK_INDEX_TYPE_UINT16 ? 2 : 1;
}

uint32_t indirectBytes(bool isIndexed) {
    return isIndexed ? sizeof(VkDrawIndexedIndirectCommand) : sizeof(VkDrawIndirectCommand);
}

uint32_t indirectStride(const IndirectDraws& draws, bool isIndexed) {
    return draws.stride != 0 ? draws.stride : indirectBytes(isIndexed);
}

} // namespace reticle
