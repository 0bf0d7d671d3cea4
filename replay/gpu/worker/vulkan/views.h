// The views and samplers of one frame, made on first use.
#pragma once

#include "replay/gpu/worker/vulkan/resources.h"

namespace reticle {

class DeviceViews {
public:
    DeviceViews(const VulkanDevice& device, const Frame& frame, const DeviceResources& resources)
        : device_(device), frame_(frame), resources_(resources) {}

    vk::ImageView forDescriptor(const ImageView& view, VkDescriptorType type);
    vk::ImageView forAttachment(const ImageView& view, bool isInput);
    vk::BufferView forTexels(const BufferRange& range, bool isStorage);
    vk::DescriptorBufferInfo forBlock(const BufferRange& range, bool isStorage) const;
    vk::Sampler sampler(const Sampler& wanted);

private:
    using ViewWords = std::array<uint32_t, sizeof(ImageView) / sizeof(uint32_t)>;

    vk::ImageView imageView(const ImageView& view, VkImageUsageFlags usage);

    const VulkanDevice& device_;
    const Frame& frame_;
    const DeviceResources& resources_;
    std::map<std::pair<ViewWords, VkImageUsageFlags>, vk::raii::ImageView> images_;
    std::vector<vk::raii::BufferView> texels_;
    std::vector<std::pair<Sampler, vk::raii::Sampler>> samplers_;
};

} // namespace reticle
