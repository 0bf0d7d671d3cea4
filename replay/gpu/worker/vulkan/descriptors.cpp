#include "replay/gpu/worker/vulkan/descriptors.h"

#include <algorithm>

namespace reticle {
namespace {

// Every layout has the whole range, so that a shader that reads past what it was given finds zeros.
uint32_t pushConstantBytes(const VulkanDevice& device) {
    return std::min(device.abilities.limits.maxPushConstantsSize, 256U);
}

} // namespace

DeviceLayout::DeviceLayout(const VulkanDevice& device, std::vector<LayoutSlot> layoutSlots)
    : slots(std::move(layoutSlots)) {
    std::vector<vk::DescriptorSetLayout> handles;
    for (uint32_t set = 0; !slots.empty() && set <= slots.back().set; ++set) {
        std::vector<vk::DescriptorSetLayoutBinding> bindings;
        for (const LayoutSlot& slot : slots)
            if (slot.set == set)
                bindings.push_back({slot.binding, vk::DescriptorType(slot.type), slot.count,
                                    vk::ShaderStageFlags(slot.stages)});
        sets.push_back(device.logical.createDescriptorSetLayout(
            {.bindingCount = countOf(bindings), .pBindings = bindings.data()}));
        handles.push_back(*sets.back());
    }
    const vk::PushConstantRange constants{vk::ShaderStageFlagBits::eAll, 0, pushConstantBytes(device)};
    pipeline = device.logical.createPipelineLayout({.setLayoutCount = countOf(handles),
                                                    .pSetLayouts = handles.data(),
                                                    .pushConstantRangeCount = 1,
                                                    .pPushConstantRanges = &constants});
}

void DescriptorSets::reserve(const DeviceLayout& layout) {
    uint32_t needed = countOf(layout.sets);
    for (const LayoutSlot& slot : layout.slots)
        needed += slot.count;
    if (needed > room_) {
        const uint32_t size = std::max(needed, 16U << std::min<size_t>(pools_.size(), 8));
        std::vector<vk::DescriptorPoolSize> sizes;
        for (int type = 0; type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER; ++type)
            sizes.push_back({vk::DescriptorType(type), size});
        sizes.push_back({vk::DescriptorType::eInputAttachment, size});
        pools_.push_back(device_.logical.createDescriptorPool(
            {.maxSets = size, .poolSizeCount = countOf(sizes), .pPoolSizes = sizes.data()}));
        room_ = size;
    }
    room_ -= needed;
}

void DescriptorSets::write(vk::DescriptorSet set, const LayoutSlot& slot, uint32_t index,
                           const Descriptor& element) {
    vk::DescriptorImageInfo image{.imageLayout = onlyLayout};
    vk::DescriptorBufferInfo block{.range = VK_WHOLE_SIZE};
    vk::BufferView texels;
    const VkDescriptorType type = slot.type;
    if (type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        image.sampler = views_.sampler(element.sampler.value_or(Sampler{}));
    if (element.image.image && imageUsageOf(type) != 0)
        image.imageView = views_.forDescriptor(element.image, type);
    if (element.buffer.buffer &&
        (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER))
        block = views_.forBlock(element.buffer, type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    if (element.buffer.buffer &&
        (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER))
        texels = views_.forTexels(element.buffer, type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER);
    if (type != VK_DESCRIPTOR_TYPE_SAMPLER && !image.imageView && !block.buffer && !texels)
        device_.abilities.require("nullDescriptor", fmt::format("the empty descriptor at set {}, binding {}",
                                                                slot.set, slot.binding));
    const vk::WriteDescriptorSet update{.dstSet = set,
                                        .dstBinding = slot.binding,
                                        .dstArrayElement = index,
                                        .descriptorCount = 1,
                                        .descriptorType = vk::DescriptorType(type),
                                        .pImageInfo = &image,
                                        .pBufferInfo = &block,
                                        .pTexelBufferView = &texels};
    device_.logical.updateDescriptorSets(update, {});
}

void DescriptorSets::bind(const vk::raii::CommandBuffer& commands, vk::PipelineBindPoint point,
                          const DeviceLayout& layout, const ShaderInputs& inputs) {
    Bytes constants = inputs.pushConstants;
    device_.abilities.requireAtMost(constants.size(), pushConstantBytes(device_), "maxPushConstantsSize",
                                    "a command");
    constants.resize(pushConstantBytes(device_));
    commands.pushConstants<std::byte>(*layout.pipeline, vk::ShaderStageFlagBits::eAll, 0, constants);
    if (layout.sets.empty())
        return;

    reserve(layout);
    std::vector<vk::DescriptorSet> sets;
    sets.reserve(layout.sets.size());
    // They are freed with their pool.
    for (const vk::raii::DescriptorSetLayout& set : layout.sets)
        sets.push_back(
            device_.logical
                .allocateDescriptorSets(
                    {.descriptorPool = *pools_.back(), .descriptorSetCount = 1, .pSetLayouts = &*set})[0]
                .release());
    for (const LayoutSlot& slot : layout.slots) {
        const std::vector<Descriptor>& elements = findBinding(inputs, slot.set, slot.binding)->elements;
        for (uint32_t i = 0; i < slot.count; ++i)
            write(sets[slot.set], slot, i, i < elements.size() ? elements[i] : Descriptor{});
    }
    commands.bindDescriptorSets(point, *layout.pipeline, 0, sets, {});
}

} // namespace reticle
