#include "capture/layer/objects/descriptor_set.h"

#include "capture/layer/loader/chain.h"

#include <cstring>

namespace reticle::layer {
namespace {

// What does not fit in a binding goes on in the next. Calls visit(index of a binding, first element in it,
// count, how many came before).
template <class Visit>
void forEachRun(const SetLayoutObject& layout, uint32_t binding, uint32_t element, uint32_t count,
                const Visit& visit) {
    uint32_t done = 0;
    for (size_t index = layout.indexFrom(binding); index < layout.bindings.size() && done < count; ++index) {
        const uint32_t room = layout.bindings[index].count;
        if (element >= room) {
            element -= room;
            continue;
        }
        const uint32_t length = std::min(count - done, room - element);
        visit(index, element, length, done);
        done += length;
        element = 0;
    }
}

template <class Item>
Item* reach(std::vector<Item>& items, uint32_t first, uint32_t count) {
    if (items.size() < first + count)
        items.resize(first + count);
    return &items[first];
}

template <class Item>
void copyItems(DescriptorSetObject& from, DescriptorSetObject& to, const VkCopyDescriptorSet& copy,
               std::vector<Item> DescriptorSetObject::Contents::*member) {
    std::vector<Item> items(copy.descriptorCount);
    {
        const std::scoped_lock lock(from.mutex);
        forEachRun(*from.layout, copy.srcBinding, copy.srcArrayElement, copy.descriptorCount,
                   [&](size_t index, uint32_t first, uint32_t count, uint32_t done) {
                       std::copy_n(reach(from.contents[index].*member, first, count), count, &items[done]);
                   });
    }
    const std::scoped_lock lock(to.mutex);
    forEachRun(*to.layout, copy.dstBinding, copy.dstArrayElement, copy.descriptorCount,
               [&](size_t index, uint32_t first, uint32_t count, uint32_t done) {
                   std::copy_n(&items[done], count, reach(to.contents[index].*member, first, count));
               });
}

} // namespace

size_t SetLayoutObject::indexFrom(uint32_t number) const {
    if (number < bindings.size() && bindings[number].number == number)
        return number;
    return std::ranges::lower_bound(bindings, number, {}, &SetLayoutBinding::number) - bindings.begin();
}

size_t descriptorInfoBytes(VkDescriptorType type) {
    if (type <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE || type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
        return sizeof(VkDescriptorImageInfo);
    if (type <= VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER)
        return sizeof(uint64_t);
    if (type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC)
        return sizeof(VkDescriptorBufferInfo);
    return type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK ? 1 : 0;
}

DescriptorWrite writeOf(const VkWriteDescriptorSet& write) {
    const VkDescriptorType type = write.descriptorType;
    const void* data = write.pImageInfo;
    if (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
        data = write.pTexelBufferView;
    } else if (type >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER &&
               type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC) {
        data = write.pBufferInfo;
    } else if (type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK) {
        const auto* block = findInChain<VkWriteDescriptorSetInlineUniformBlock>(
            write.pNext, VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK);
        data = block != nullptr ? block->pData : nullptr;
    }
    const size_t bytes = descriptorInfoBytes(type);
    return {write.dstBinding,
            write.dstArrayElement,
            data != nullptr && bytes != 0 ? write.descriptorCount : 0,
            type,
            static_cast<const std::byte*>(data),
            bytes};
}

DescriptorWrite writeOf(const VkDescriptorUpdateTemplateEntry& entry, const void* data) {
    const VkDescriptorType type = entry.descriptorType;
    return {entry.dstBinding,
            entry.dstArrayElement,
            descriptorInfoBytes(type) != 0 ? entry.descriptorCount : 0,
            type,
            static_cast<const std::byte*>(data) + entry.offset,
            type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK ? 1 : entry.stride};
}

DescriptorSetObject::DescriptorSetObject(std::shared_ptr<const SetLayoutObject> setLayout)
    : layout(std::move(setLayout)), contents(layout->bindings.size()) {}

void DescriptorSetObject::write(const DescriptorWrite& write) {
    const uint64_t now = lastObjectId.load(std::memory_order_relaxed);
    const size_t bytes = descriptorInfoBytes(write.type);
    const std::scoped_lock lock(mutex);
    forEachRun(*layout, write.binding, write.element, write.count,
               [&](size_t index, uint32_t first, uint32_t count, uint32_t done) {
                   const std::byte* data = write.data + done * write.stride;
                   if (write.type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK) {
                       std::copy_n(data, count, reach(contents[index].inlineBlock, first, count));
                       return;
                   }
                   for (DescriptorSlot& slot : std::span(reach(contents[index].slots, first, count), count)) {
                       std::memcpy(&slot.buffer, data, bytes);
                       slot.writtenAt = now;
                       data += write.stride;
                   }
               });
}

void DescriptorSetObject::copyFrom(DescriptorSetObject& source, const VkCopyDescriptorSet& copy) {
    if (layout->bindings.at(layout->indexFrom(copy.dstBinding)).type ==
        VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK)
        copyItems(source, *this, copy, &Contents::inlineBlock);
    else
        copyItems(source, *this, copy, &Contents::slots);
}

} // namespace reticle::layer
