#include "capture/layer/objects/resources.h"

namespace reticle::layer {
namespace {

// The aspects that set each of the layouts that a subresource keeps.
constexpr VkImageAspectFlags layoutSlots[] = {
    VK_IMAGE_ASPECT_COLOR_BIT | VK_IMAGE_ASPECT_PLANE_0_BIT | VK_IMAGE_ASPECT_DEPTH_BIT,
    VK_IMAGE_ASPECT_COLOR_BIT | VK_IMAGE_ASPECT_PLANE_1_BIT | VK_IMAGE_ASPECT_STENCIL_BIT,
    VK_IMAGE_ASPECT_COLOR_BIT | VK_IMAGE_ASPECT_PLANE_2_BIT};

size_t layoutIndex(const ImageShape& shape, uint32_t level, uint32_t layer, size_t slot) {
    return (size_t{level} * shape.layers + layer) * std::size(layoutSlots) + slot;
}

uint32_t endOfRange(uint32_t first, uint32_t count, uint32_t whole) {
    return static_cast<uint32_t>(std::min<uint64_t>(uint64_t{first} + count, whole));
}

} // namespace

void ImageObject::setFirstLayout(VkImageLayout layout) {
    layouts.assign(layoutIndex(shape, shape.levels, 0, 0), layout);
}

VkImageLayout ImageObject::layoutOf(VkImageAspectFlags aspect, uint32_t level, uint32_t layer) const {
    size_t slot = 0;
    while (slot + 1 < std::size(layoutSlots) && (layoutSlots[slot] & aspect) == 0)
        ++slot;
    return layouts.at(layoutIndex(shape, level, layer, slot));
}

void ImageObject::apply(const LayoutChange& change, uint32_t queueFamily) {
    isInTransit = change.toFamily != VK_QUEUE_FAMILY_IGNORED && change.toFamily != change.fromFamily &&
                  change.toFamily != queueFamily;
    if (queueFamily != VK_QUEUE_FAMILY_IGNORED)
        family = queueFamily;
    if (change.to == VK_IMAGE_LAYOUT_UNDEFINED)
        return;
    if (change.from == VK_IMAGE_LAYOUT_UNDEFINED)
        initializedAt = ++lastObjectId;
    const VkImageSubresourceRange& range = change.range;
    // The layers of a 3D image's view are slices, which share their level's layout.
    const uint32_t firstLayer = shape.type == VK_IMAGE_TYPE_3D ? 0 : range.baseArrayLayer;
    const uint32_t endLevel = endOfRange(range.baseMipLevel, range.levelCount, shape.levels);
    const uint32_t endLayer = endOfRange(firstLayer, range.layerCount, shape.layers);
    for (uint32_t level = range.baseMipLevel; level < endLevel; ++level)
        for (uint32_t layer = firstLayer; layer < endLayer; ++layer)
            for (size_t slot = 0; slot < std::size(layoutSlots); ++slot)
                if ((layoutSlots[slot] & range.aspectMask) != 0)
                    layouts[layoutIndex(shape, level, layer, slot)] = change.to;
}

bool ImageObject::isWhole(const VkImageSubresourceRange& range) const {
    constexpr VkImageAspectFlags both = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    const bool hasBoth =
        shape.format >= VK_FORMAT_D16_UNORM_S8_UINT && shape.format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
    return range.baseMipLevel == 0 && range.levelCount >= shape.levels && range.baseArrayLayer == 0 &&
           range.layerCount >= shape.layers && aspectWithinPlane(range.aspectMask) == range.aspectMask &&
           (!hasBoth || (range.aspectMask & both) == both);
}

} // namespace reticle::layer
