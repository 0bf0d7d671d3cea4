// Image views, buffer views and samplers.
#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"

#include <bit>

namespace reticle::layer {
namespace {

void noteImageView(Device& device, const std::shared_ptr<ImageObject>& image,
                   const VkImageViewCreateInfo& info, VkImageView handle) {
    const ImageShape& shape = image->shape;
    const VkImageSubresourceRange& range = info.subresourceRange;
    const bool isSliced = shape.type == VK_IMAGE_TYPE_3D && info.viewType != VK_IMAGE_VIEW_TYPE_3D;
    const uint32_t layers = isSliced ? std::max(shape.depth >> range.baseMipLevel, 1U) : shape.layers;
    auto view = std::make_shared<ImageViewObject>();
    view->image = image;
    view->view = {.type = info.viewType,
                  .format = info.format,
                  .aspect = range.aspectMask,
                  .baseLevel = range.baseMipLevel,
                  .levels = std::min(range.levelCount, shape.levels - range.baseMipLevel),
                  .baseLayer = range.baseArrayLayer,
                  .layers = std::min(range.layerCount, layers - range.baseArrayLayer),
                  .swizzle = info.components};
    device.imageViews.add(handle, view);
}

VkResult createImageView(Device& device, PFN_vkCreateImageView next, VkDevice handle,
                         const VkImageViewCreateInfo* asked, const VkAllocationCallbacks* allocator,
                         VkImageView* made) {
    const std::shared_ptr<ImageObject> image = device.images.find(asked->image);
    if (!image)
        return next(handle, asked, allocator, made);
    // An imageless framebuffer states its views' usage, and a view in another format may not allow what the
    // layer added. So a view keeps the usage that the application knows.
    VkImageViewCreateInfo info = *asked;
    const VkImageViewUsageCreateInfo usage{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, asked->pNext,
                                           image->askedUsage};
    const bool isExtended = (image->flags & VK_IMAGE_CREATE_EXTENDED_USAGE_BIT) != 0;
    if ((device.hasImagelessFramebuffers || isExtended) && image->usage != image->askedUsage &&
        findInChain(asked->pNext, usage.sType) == nullptr)
        info.pNext = &usage;
    const VkResult result = next(handle, &info, allocator, made);
    if (result == VK_SUCCESS)
        shielded([&] { noteImageView(device, image, info, *made); });
    return result;
}

void noteBufferView(Device& device, const VkBufferViewCreateInfo* info, const VkAllocationCallbacks*,
                    const VkBufferView* made) {
    auto view = std::make_shared<BufferViewObject>();
    view->buffer = device.buffers.require(info->buffer);
    view->range = {.offset = info->offset, .size = info->range, .format = info->format};
    device.bufferViews.add(*made, view);
}

// The built-in colour that equals a custom one, if any does.
std::optional<VkBorderColor> builtInBorder(const VkSamplerCreateInfo& info) {
    if (info.borderColor <= VK_BORDER_COLOR_INT_OPAQUE_WHITE)
        return info.borderColor;
    const auto* custom = findInChain<VkSamplerCustomBorderColorCreateInfoEXT>(
        info.pNext, VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT);
    if (custom == nullptr)
        return std::nullopt;
    const bool isInteger = info.borderColor == VK_BORDER_COLOR_INT_CUSTOM_EXT;
    const uint32_t one = isInteger ? 1 : std::bit_cast<uint32_t>(1.0F);
    const Texel builtIns[] = {{0, 0, 0, 0}, {0, 0, 0, one}, {one, one, one, one}};
    for (uint32_t i = 0; i < std::size(builtIns); ++i)
        if (std::bit_cast<Texel>(custom->customBorderColor) == builtIns[i])
            return static_cast<VkBorderColor>(2 * i + (isInteger ? 1 : 0));
    return std::nullopt;
}

const char* unsupportedSampling(const VkSamplerCreateInfo& info) {
    const auto* reduction = findInChain<VkSamplerReductionModeCreateInfo>(
        info.pNext, VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO);
    if (reduction != nullptr && reduction->reductionMode != VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE)
        return "a minimum or maximum filter";
    if (findInChain(info.pNext, VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO) != nullptr)
        return "a YCbCr conversion";
    constexpr VkSamplerAddressMode border = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    if ((info.addressModeU == border || info.addressModeV == border || info.addressModeW == border) &&
        !builtInBorder(info))
        return "a custom border colour";
    return nullptr;
}

void noteSampler(Device& device, const VkSamplerCreateInfo* info, const VkAllocationCallbacks*,
                 const VkSampler* made) {
    auto object = std::make_shared<SamplerObject>();
    object->sampler = {.magFilter = info->magFilter,
                       .minFilter = info->minFilter,
                       .mipmapMode = info->mipmapMode,
                       .address = {info->addressModeU, info->addressModeV, info->addressModeW},
                       .lodBias = info->mipLodBias,
                       .minLod = info->minLod,
                       .maxLod = std::max(info->minLod, info->maxLod),
                       .maxAnisotropy = info->anisotropyEnable != VK_FALSE ? info->maxAnisotropy : 1,
                       .border = builtInBorder(*info).value_or(VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK),
                       .unnormalizedCoordinates = info->unnormalizedCoordinates != VK_FALSE};
    if (info->compareEnable != VK_FALSE)
        object->sampler.compare = info->compareOp;
    object->unsupported = unsupportedSampling(*info);
    object->isNonSeamless = (info->flags & VK_SAMPLER_CREATE_NON_SEAMLESS_CUBE_MAP_BIT_EXT) != 0;
    device.samplers.add(*made, object);
}

} // namespace

void addViewHooks(Hooks& hooks) {
    hooks.instead(RETICLE_VK(vkCreateImageView), Calling<createImageView>());
    hooks.after(RETICLE_VK(vkCreateBufferView), Calling<noteBufferView>());
    hooks.after(RETICLE_VK(vkCreateSampler), Calling<noteSampler>());
    hooks.before(RETICLE_VK(vkDestroyImageView), Forget<&Device::imageViews>());
    hooks.before(RETICLE_VK(vkDestroyBufferView), Forget<&Device::bufferViews>());
    hooks.before(RETICLE_VK(vkDestroySampler), Forget<&Device::samplers>());
}

} // namespace reticle::layer
