#include "replay/gpu/worker/vulkan/views.h"

#include "frame/extents.h"

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

vk::FormatFeatureFlags formatFeaturesFor(VkImageUsageFlags usage) {
    using enum vk::FormatFeatureFlagBits;
    constexpr std::pair<VkImageUsageFlags, vk::FormatFeatureFlagBits> table[] = {
        {VK_IMAGE_USAGE_SAMPLED_BIT, eSampledImage},
        {VK_IMAGE_USAGE_STORAGE_BIT, eStorageImage},
        {VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, eColorAttachment},
        {VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, eDepthStencilAttachment}};
    vk::FormatFeatureFlags features;
    for (const auto& [bit, feature] : table)
        if ((usage & bit) != 0)
            features |= feature;
    return features;
}

void requireAligned(const Abilities& abilities, uint64_t offset, uint64_t alignment,
                    const std::string& user) {
    if (offset % alignment != 0)
        fail("unsupported", "{} is bound at offset {}, and {} needs a multiple of {}", user, offset,
             abilities.device, alignment);
}

} // namespace

vk::ImageView DeviceViews::forDescriptor(const ImageView& view, VkDescriptorType type) {
    ImageView whole = spelledOut(frame_, view);
    if (whole.aspect == 0)
        whole.aspect = aspectsOf(whole.format);
    if ((whole.aspect & VK_IMAGE_ASPECT_DEPTH_BIT) != 0)
        whole.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    if (whole.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        device_.abilities.require("imageCubeArray", "the frame");
    else if (whole.type == VK_IMAGE_VIEW_TYPE_CUBE)
        whole.layers = 6;
    else if (whole.type != VK_IMAGE_VIEW_TYPE_1D_ARRAY && whole.type != VK_IMAGE_VIEW_TYPE_2D_ARRAY)
        whole.layers = 1;
    const VkImageUsageFlags usage = imageUsageOf(type);
    if (usage != VK_IMAGE_USAGE_SAMPLED_BIT) {
        whole.levels = 1;
        whole.swizzle = {};
    }
    return imageView(whole, usage);
}

vk::ImageView DeviceViews::forAttachment(const ImageView& view, bool isInput) {
    const ImageShape& shape = frame_[view.image].image.value();
    ImageView whole = view;
    whole.type = shape.type == VK_IMAGE_TYPE_1D ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    whole = spelledOut(frame_, whole);
    whole.aspect = aspectsOf(whole.format);
    whole.levels = 1;
    whole.swizzle = {};
    return imageView(whole,
                     attachmentUsageOf(whole.format) | (isInput ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT : 0));
}

vk::ImageView DeviceViews::imageView(const ImageView& view, VkImageUsageFlags usage) {
    const std::pair key(std::bit_cast<ViewWords>(view), usage);
    if (const auto found = images_.find(key); found != images_.end())
        return *found->second;
    device_.requireFormat(view.format, VulkanDevice::FormatUse::Image, formatFeaturesFor(usage),
                          nameForMessage("image", frame_[view.image].label));
    // The image may have uses that this view's format does not allow.
    const vk::ImageViewUsageCreateInfo only{.usage = vk::ImageUsageFlags(usage)};
    const vk::ImageViewCreateInfo info{.pNext = &only,
                                       .image = resources_.image(view.image),
                                       .viewType = vk::ImageViewType(view.type),
                                       .format = vk::Format(view.format),
                                       .components = asHpp<vk::ComponentMapping>(view.swizzle),
                                       .subresourceRange = {vk::ImageAspectFlags(view.aspect), view.baseLevel,
                                                            view.levels, view.baseLayer, view.layers}};
    return *images_.emplace(key, device_.logical.createImageView(info)).first->second;
}

vk::BufferView DeviceViews::forTexels(const BufferRange& range, bool isStorage) {
    const Abilities& abilities = device_.abilities;
    const std::string user = nameForMessage("buffer", frame_[range.buffer].label);
    using enum vk::FormatFeatureFlagBits;
    device_.requireFormat(range.format, VulkanDevice::FormatUse::Buffer,
                          isStorage ? eStorageTexelBuffer : eUniformTexelBuffer, user);
    requireAligned(abilities, range.offset, abilities.limits.minTexelBufferOffsetAlignment, user);
    const uint32_t texelBytes = formatInfo(range.format).blockBytes;
    const uint64_t count = sizeOf(frame_, range) / texelBytes;
    abilities.requireAtMost(count, abilities.limits.maxTexelBufferElements, "maxTexelBufferElements", user);
    if (count == 0)
        return nullptr;
    return *texels_.emplace_back(device_.logical,
                                 vk::BufferViewCreateInfo{.buffer = resources_.buffer(range.buffer),
                                                          .format = vk::Format(range.format),
                                                          .offset = range.offset,
                                                          .range = count * texelBytes});
}

vk::DescriptorBufferInfo DeviceViews::forBlock(const BufferRange& range, bool isStorage) const {
    const Abilities& abilities = device_.abilities;
    const VkPhysicalDeviceLimits& limits = abilities.limits;
    const std::string user = nameForMessage("buffer", frame_[range.buffer].label);
    requireAligned(
        abilities, range.offset,
        isStorage ? limits.minStorageBufferOffsetAlignment : limits.minUniformBufferOffsetAlignment, user);
    const uint64_t size = sizeOf(frame_, range);
    if (isStorage)
        abilities.requireAtMost(size, limits.maxStorageBufferRange, "maxStorageBufferRange", user);
    else
        abilities.requireAtMost(size, limits.maxUniformBufferRange, "maxUniformBufferRange", user);
    if (size == 0)
        return {.range = VK_WHOLE_SIZE};
    return {resources_.buffer(range.buffer), range.offset, size};
}

vk::Sampler DeviceViews::sampler(const Sampler& wanted) {
    for (const auto& [settings, made] : samplers_)
        if (settings == wanted)
            return *made;
    const Abilities& abilities = device_.abilities;
    if (wanted.maxAnisotropy > 1)
        abilities.require("samplerAnisotropy", "a sampler");
    if (std::ranges::count(wanted.address, VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE) != 0)
        abilities.require("samplerMirrorClampToEdge", "a sampler");
    const float mostBias = abilities.limits.maxSamplerLodBias;
    const bool hasLevels = !wanted.unnormalizedCoordinates;
    const vk::SamplerCreateInfo info{
        .magFilter = vk::Filter(wanted.magFilter),
        .minFilter = vk::Filter(wanted.minFilter),
        .mipmapMode = vk::SamplerMipmapMode(wanted.mipmapMode),
        .addressModeU = vk::SamplerAddressMode(wanted.address[0]),
        .addressModeV = vk::SamplerAddressMode(wanted.address[1]),
        .addressModeW = vk::SamplerAddressMode(wanted.address[2]),
        .mipLodBias = std::clamp(wanted.lodBias, -mostBias, mostBias),
        .anisotropyEnable = wanted.maxAnisotropy > 1,
        .maxAnisotropy = std::min(wanted.maxAnisotropy, abilities.limits.maxSamplerAnisotropy),
        .compareEnable = wanted.compare.has_value(),
        .compareOp = vk::CompareOp(wanted.compare.value_or(VK_COMPARE_OP_NEVER)),
        .minLod = hasLevels ? wanted.minLod : 0,
        .maxLod = hasLevels ? wanted.maxLod : 0,
        .borderColor = vk::BorderColor(wanted.border),
        .unnormalizedCoordinates = wanted.unnormalizedCoordinates};
    return *samplers_.emplace_back(wanted, device_.logical.createSampler(info)).second;
}

} // namespace reticle
