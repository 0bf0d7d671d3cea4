// From a command's descriptors to Vulkan's layouts and sets.
#pragma once

#include "replay/gpu/worker/prepare/layout.h"
#include "replay/gpu/worker/vulkan/views.h"

namespace reticle {

struct DeviceLayout {
    DeviceLayout(const VulkanDevice& device, std::vector<LayoutSlot> layoutSlots);

    std::vector<LayoutSlot> slots;
    std::vector<vk::raii::DescriptorSetLayout> sets;
    vk::raii::PipelineLayout pipeline = nullptr;
};

// The sets of one frame.
class DescriptorSets {
public:
    DescriptorSets(const VulkanDevice& device, DeviceViews& views) : device_(device), views_(views) {}

    // Binds the push constants too.
    void bind(const vk::raii::CommandBuffer& commands, vk::PipelineBindPoint point,
              const DeviceLayout& layout, const ShaderInputs& inputs);

private:
    struct FilledSet {
        vk::DescriptorSet set;
        std::vector<SharedList<Descriptor>> contents; // By slot.
    };

    vk::DescriptorSet setFor(const DeviceLayout& layout, uint32_t number, const ShaderInputs& inputs);
    void reserve(uint32_t needed);
    void write(vk::DescriptorSet set, const LayoutSlot& slot, uint32_t index, const Descriptor& element);

    const VulkanDevice& device_;
    DeviceViews& views_;
    std::vector<vk::raii::DescriptorPool> pools_;
    std::map<vk::DescriptorSetLayout, FilledSet> lastSets_;
    uint64_t room_ = 0; // For sets, and for descriptors of each type, in the last pool.
};

} // namespace reticle
