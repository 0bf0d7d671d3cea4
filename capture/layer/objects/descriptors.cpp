// Layouts, pools and updates of descriptor sets.
#include "capture/layer/loader/hooks.h"
#include "capture/layer/objects/descriptor_set.h"

namespace reticle::layer {
namespace {

void noteSetLayout(Device& device, const VkDescriptorSetLayoutCreateInfo* info, const VkAllocationCallbacks*,
                   const VkDescriptorSetLayout* made) {
    auto layout = std::make_shared<SetLayoutObject>();
    for (const VkDescriptorSetLayoutBinding& given : std::span(info->pBindings, info->bindingCount)) {
        SetLayoutBinding binding{given.binding, given.descriptorType, given.descriptorCount};
        if (binding.type <= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER && given.pImmutableSamplers != nullptr)
            for (VkSampler sampler : std::span(given.pImmutableSamplers, binding.count))
                binding.immutableSamplers.push_back(device.samplers.find(sampler));
        layout->bindings.push_back(std::move(binding));
    }
    std::ranges::sort(layout->bindings, {}, &SetLayoutBinding::number);
    for (SetLayoutBinding& binding : layout->bindings) {
        binding.firstDynamicOffset = layout->dynamicOffsetCount;
        layout->dynamicOffsetCount += binding.isDynamic() ? binding.count : 0;
    }
    device.setLayouts.add(*made, layout);
}

void notePipelineLayout(Device& device, const VkPipelineLayoutCreateInfo* info, const VkAllocationCallbacks*,
                        const VkPipelineLayout* made) {
    auto layout = std::make_shared<PipelineLayoutObject>();
    for (VkDescriptorSetLayout set : std::span(info->pSetLayouts, info->setLayoutCount))
        layout->sets.push_back(device.setLayouts.find(set));
    for (const VkPushConstantRange& range :
         std::span(info->pPushConstantRanges, info->pushConstantRangeCount))
        layout->pushConstantBytes = std::max(layout->pushConstantBytes, range.offset + range.size);
    device.pipelineLayouts.add(*made, layout);
}

void noteSets(Device& device, const VkDescriptorSetAllocateInfo* info, const VkDescriptorSet* made) {
    const auto pool = device.descriptorPools.require(info->descriptorPool);
    for (uint32_t i = 0; i < info->descriptorSetCount; ++i) {
        pool->sets.insert(made[i]);
        device.descriptorSets.add(
            made[i], std::make_shared<DescriptorSetObject>(device.setLayouts.require(info->pSetLayouts[i])));
    }
}

void forgetSets(Device& device, VkDescriptorPool handle, uint32_t count, const VkDescriptorSet* sets) {
    const auto pool = device.descriptorPools.require(handle);
    for (VkDescriptorSet set : std::span(sets, count)) {
        pool->sets.erase(set);
        device.descriptorSets.remove(set);
    }
}

void emptyPool(Device& device, const std::shared_ptr<DescriptorPoolObject>& pool) {
    if (!pool)
        return;
    for (VkDescriptorSet set : pool->sets)
        device.descriptorSets.remove(set);
    pool->sets.clear();
}

void noteUpdates(Device& device, uint32_t writeCount, const VkWriteDescriptorSet* writes, uint32_t copyCount,
                 const VkCopyDescriptorSet* copies) {
    std::shared_ptr<DescriptorSetObject> set;
    for (uint32_t i = 0; i < writeCount; ++i) {
        if (i == 0 || writes[i].dstSet != writes[i - 1].dstSet)
            set = device.descriptorSets.require(writes[i].dstSet);
        set->write(writeOf(writes[i]));
    }
    for (const VkCopyDescriptorSet& copy : std::span(copies, copyCount))
        device.descriptorSets.require(copy.dstSet)
            ->copyFrom(*device.descriptorSets.require(copy.srcSet), copy);
}

void noteTemplate(Device& device, const VkDescriptorUpdateTemplateCreateInfo* info,
                  const VkAllocationCallbacks*, const VkDescriptorUpdateTemplate* made) {
    auto object = std::make_shared<UpdateTemplateObject>();
    object->entries.assign(info->pDescriptorUpdateEntries,
                           info->pDescriptorUpdateEntries + info->descriptorUpdateEntryCount);
    object->bindPoint = info->pipelineBindPoint;
    device.updateTemplates.add(*made, object);
}

void noteTemplateUpdate(Device& device, VkDescriptorSet handle, VkDescriptorUpdateTemplate form,
                        const void* data) {
    const auto set = device.descriptorSets.require(handle);
    const auto updates = device.updateTemplates.require(form);
    for (const VkDescriptorUpdateTemplateEntry& entry : updates->entries)
        set->write(writeOf(entry, data));
}

} // namespace

void addDescriptorHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkCreateDescriptorSetLayout), Calling<noteSetLayout>());
    hooks.before(RETICLE_VK(vkDestroyDescriptorSetLayout), Forget<&Device::setLayouts>());
    hooks.after(RETICLE_VK(vkCreatePipelineLayout), Calling<notePipelineLayout>());
    hooks.before(RETICLE_VK(vkDestroyPipelineLayout), Forget<&Device::pipelineLayouts>());

    hooks.after(RETICLE_VK(vkCreateDescriptorPool),
                [](Device& device, auto, auto, const VkDescriptorPool* made) {
                    device.descriptorPools.add(*made, std::make_shared<DescriptorPoolObject>());
                });
    hooks.before(RETICLE_VK(vkResetDescriptorPool), [](Device& device, VkDescriptorPool pool, auto) {
        emptyPool(device, device.descriptorPools.find(pool));
    });
    hooks.before(RETICLE_VK(vkDestroyDescriptorPool), [](Device& device, VkDescriptorPool pool, auto) {
        emptyPool(device, device.descriptorPools.remove(pool));
    });
    hooks.after(RETICLE_VK(vkAllocateDescriptorSets), Calling<noteSets>());
    hooks.before(RETICLE_VK(vkFreeDescriptorSets), Calling<forgetSets>());

    hooks.after(RETICLE_VK(vkUpdateDescriptorSets), Calling<noteUpdates>());
    hooks.after(RETICLE_VK(vkCreateDescriptorUpdateTemplate, "KHR"), Calling<noteTemplate>());
    hooks.before(RETICLE_VK(vkDestroyDescriptorUpdateTemplate, "KHR"), Forget<&Device::updateTemplates>());
    hooks.after(RETICLE_VK(vkUpdateDescriptorSetWithTemplate, "KHR"), Calling<noteTemplateUpdate>());
}

} // namespace reticle::layer
