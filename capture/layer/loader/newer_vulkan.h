// The parts of Vulkan 1.4 that the layer reads, which are newer than the oldest headers that it builds with.
#pragma once

#include <vulkan/vulkan_core.h>

namespace reticle::layer::newer {

// Structure types, as numbers since the enumeration lacks them.
constexpr uint32_t vulkan14FeaturesType = 55;
constexpr uint32_t pipelineFlags2Type = 1000470005;
constexpr uint32_t bufferUsage2Type = 1000470006;

// VkPipelineCreateFlags2CreateInfo and VkBufferUsageFlags2CreateInfo.
struct Flags2 {
    VkStructureType sType;
    const void* pNext;
    uint64_t flags;
};

struct BindDescriptorSetsInfo {
    VkStructureType sType;
    const void* pNext;
    VkShaderStageFlags stageFlags;
    VkPipelineLayout layout;
    uint32_t firstSet;
    uint32_t descriptorSetCount;
    const VkDescriptorSet* pDescriptorSets;
    uint32_t dynamicOffsetCount;
    const uint32_t* pDynamicOffsets;
};

struct PushConstantsInfo {
    VkStructureType sType;
    const void* pNext;
    VkPipelineLayout layout;
    VkShaderStageFlags stageFlags;
    uint32_t offset;
    uint32_t size;
    const void* pValues;
};

struct PushDescriptorSetInfo {
    VkStructureType sType;
    const void* pNext;
    VkShaderStageFlags stageFlags;
    VkPipelineLayout layout;
    uint32_t set;
    uint32_t descriptorWriteCount;
    const VkWriteDescriptorSet* pDescriptorWrites;
};

struct PushDescriptorSetWithTemplateInfo {
    VkStructureType sType;
    const void* pNext;
    VkDescriptorUpdateTemplate descriptorUpdateTemplate;
    VkPipelineLayout layout;
    uint32_t set;
    const void* pData;
};

struct MemoryMapInfo {
    VkStructureType sType;
    const void* pNext;
    VkMemoryMapFlags flags;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    VkDeviceSize size;
};

struct MemoryUnmapInfo {
    VkStructureType sType;
    const void* pNext;
    VkFlags flags;
    VkDeviceMemory memory;
};

// These two are declared only as far as the layer reads them.
struct CopyMemoryToImageInfo {
    VkStructureType sType;
    const void* pNext;
    VkFlags flags;
    VkImage dstImage;
};

struct CopyImageToImageInfo {
    VkStructureType sType;
    const void* pNext;
    VkFlags flags;
    VkImage srcImage;
    VkImageLayout srcImageLayout;
    VkImage dstImage;
};

struct HostImageLayoutTransitionInfo {
    VkStructureType sType;
    const void* pNext;
    VkImage image;
    VkImageLayout oldLayout;
    VkImageLayout newLayout;
    VkImageSubresourceRange subresourceRange;
};

struct RenderingAttachmentLocationInfo {
    VkStructureType sType;
    const void* pNext;
    uint32_t colorAttachmentCount;
    const uint32_t* pColorAttachmentLocations;
};

using PFN_vkCmdBindIndexBuffer2 = void (*)(VkCommandBuffer, VkBuffer, VkDeviceSize, VkDeviceSize,
                                           VkIndexType);
using PFN_vkCmdBindDescriptorSets2 = void (*)(VkCommandBuffer, const BindDescriptorSetsInfo*);
using PFN_vkCmdPushConstants2 = void (*)(VkCommandBuffer, const PushConstantsInfo*);
using PFN_vkCmdPushDescriptorSet = PFN_vkCmdPushDescriptorSetKHR;
using PFN_vkCmdPushDescriptorSet2 = void (*)(VkCommandBuffer, const PushDescriptorSetInfo*);
using PFN_vkCmdPushDescriptorSetWithTemplate = PFN_vkCmdPushDescriptorSetWithTemplateKHR;
using PFN_vkCmdPushDescriptorSetWithTemplate2 = void (*)(VkCommandBuffer,
                                                         const PushDescriptorSetWithTemplateInfo*);
using PFN_vkCmdSetLineStipple = PFN_vkCmdSetLineStippleEXT;
using PFN_vkCmdSetRenderingAttachmentLocations = void (*)(VkCommandBuffer,
                                                          const RenderingAttachmentLocationInfo*);
using PFN_vkCmdSetRenderingInputAttachmentIndices = void (*)(VkCommandBuffer, const void*);
using PFN_vkMapMemory2 = VkResult (*)(VkDevice, const MemoryMapInfo*, void**);
using PFN_vkUnmapMemory2 = VkResult (*)(VkDevice, const MemoryUnmapInfo*);
using PFN_vkCopyMemoryToImage = VkResult (*)(VkDevice, const CopyMemoryToImageInfo*);
using PFN_vkCopyImageToImage = VkResult (*)(VkDevice, const CopyImageToImageInfo*);
using PFN_vkTransitionImageLayout = VkResult (*)(VkDevice, uint32_t, const HostImageLayoutTransitionInfo*);

} // namespace reticle::layer::newer
