#include "replay/gpu/worker/vulkan/descriptors.h"

#include <algorithm>

namespace reticle {
namespace {

// Every layout has the whole range, so that a shader that reads past what it was given finds zeros.
uint32_t pushConstantBytes(const VulkanDevice& device) {
    return std::min(device.abilities.limits.maxPushConstantsSize, 256U);
}

bool areSameDescriptors(const Descriptor& a, const Descriptor& b) {
    const auto parts = [](const Descriptor& descriptor) {
        const auto& [buffer, offset, size, texels] = descriptor.buffer;
        const auto& [image, type, format, aspect, level, levels, layer, layers, swizzle] = descriptor.image;
        return std::tie(buffer, offset, size, texels, image, type, format, aspect, level, levels, layer,
                        layers, swizzle.r, swizzle.g, swizzle.b, swizzle.a, descriptor.sampler);
    };
    return parts(a) == parts(b);
}

bool areSameArrays(const SharedList<Descriptor>& a, const SharedList<Descriptor>& b) {
    return a.identity() == b.identity() || std::ranges::equal(a, b, areSameDescriptors);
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

void DescriptorSets::reserve(uint32_t needed) {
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

// A bindless set is written once for all the draws that share it.
vk::DescriptorSet DescriptorSets::setFor(const DeviceLayout& layout, uint32_t number,
                                         const ShaderInputs& inputs) {
    std::vector<LayoutSlot> slots;
    std::vector<SharedList<Descriptor>> contents;
    uint32_t needed = 1;
    for (const LayoutSlot& slot : layout.slots) {
        if (slot.set != number)
            continue;
        slots.push_back(slot);
        contents.push_back(findBinding(inputs, slot.set, slot.binding)->elements);
        needed += slot.count;
    }
    FilledSet& last = lastSets_[*layout.sets[number]];
    if (last.set && std::ranges::equal(last.contents, contents, areSameArrays))
        return last.set;

    reserve(needed);
    const vk::DescriptorSetAllocateInfo wanted{
        .descriptorPool = *pools_.back(), .descriptorSetCount = 1, .pSetLayouts = &*layout.sets[number]};
    // It is freed with its pool.
    const vk::DescriptorSet set = device_.logical.allocateDescriptorSets(wanted)[0].release();
    for (size_t slot = 0; slot < slots.size(); ++slot)
        for (uint32_t i = 0; i < slots[slot].count; ++i)
            write(set, slots[slot], i, i < contents[slot].size() ? contents[slot][i] : Descriptor{});
    last = {set, std::move(contents)};
    return set;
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

    std::vector<vk::DescriptorSet> sets(layout.sets.size());
    for (uint32_t number = 0; number < sets.size(); ++number)
        sets[number] = setFor(layout, number, inputs);
    commands.bindDescriptorSets(point, *layout.pipeline, 0, sets, {});
}

} // namespace reticle
