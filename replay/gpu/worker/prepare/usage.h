// How a frame uses each resource, which Vulkan must be told when the resource is made.
#pragma once

#include "frame/frame.h"

namespace reticle {

struct ResourceUsage {
    bool isUsed = false;
    bool isWritten = false;
    VkImageUsageFlags imageUsage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    VkImageCreateFlags imageFlags = 0;
    // Only the uses as a texel buffer, which narrow the formats that it can be seen in.
    VkBufferUsageFlags texelUsage = 0;
};

// By resource index.
std::vector<ResourceUsage> usageOfResources(const Frame& frame);

// 0 for a type that takes no image.
VkImageUsageFlags imageUsageOf(VkDescriptorType type);
VkImageUsageFlags attachmentUsageOf(VkFormat format);

} // namespace reticle
