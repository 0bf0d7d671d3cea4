// Descriptor sets. They keep handles as they were written, which costs an update no lookup; a capture
// resolves the few that its shaders use.
#pragma once

#include "capture/layer/objects/resources.h"

#include <unordered_set>

namespace reticle::layer {

struct SetLayoutBinding {
    uint32_t number = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLER;
    uint32_t count = 0; // In bytes for an inline uniform block.
    uint32_t firstDynamicOffset = 0;
    std::vector<std::shared_ptr<const SamplerObject>> immutableSamplers;

    bool isDynamic() const {
        return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
               type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    }
};

struct SetLayoutObject : Tracked {
    std::vector<SetLayoutBinding> bindings; // By ascending number.
    uint32_t dynamicOffsetCount = 0;

    // Of the first binding with at least that number.
    size_t indexFrom(uint32_t number) const;
};

struct PipelineLayoutObject : Tracked {
    std::vector<std::shared_ptr<const SetLayoutObject>> sets; // Null where a library leaves one out.
    uint32_t pushConstantBytes = 0;
};

// A VkWriteDescriptorSet, or an entry of an update template with its data.
struct DescriptorWrite {
    uint32_t binding = 0;
    uint32_t element = 0;
    uint32_t count = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLER;
    const std::byte* data = nullptr;
    size_t stride = 0;
};

DescriptorWrite writeOf(const VkWriteDescriptorSet& write);
DescriptorWrite writeOf(const VkDescriptorUpdateTemplateEntry& entry, const void* data);
// Of the structure that describes one descriptor. 0 for a type that the layer does not record.
size_t descriptorInfoBytes(VkDescriptorType type);

struct DescriptorSlot {
    union {
        VkDescriptorImageInfo image;
        VkDescriptorBufferInfo buffer{};
        VkBufferView texels;
    };
    uint64_t writtenAt = 0; // Among object ids. An object that is newer has only inherited the handle.
};

struct DescriptorSetObject : Tracked {
    // As far as it was written, since a bindless array may have room for a million.
    struct Contents {
        std::vector<DescriptorSlot> slots;
        Bytes inlineBlock;
    };

    explicit DescriptorSetObject(std::shared_ptr<const SetLayoutObject> setLayout);

    void write(const DescriptorWrite& write);
    void copyFrom(DescriptorSetObject& source, const VkCopyDescriptorSet& copy);

    const std::shared_ptr<const SetLayoutObject> layout;
    std::mutex mutex;               // With update-after-bind, one thread may write while another submits.
    std::vector<Contents> contents; // In the order of the layout's bindings.
};

struct DescriptorPoolObject : Tracked {
    std::unordered_set<VkDescriptorSet> sets;
};

struct UpdateTemplateObject : Tracked {
    std::vector<VkDescriptorUpdateTemplateEntry> entries;
    VkPipelineBindPoint bindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS;
};

} // namespace reticle::layer
