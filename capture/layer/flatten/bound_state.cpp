#include "capture/layer/flatten/bound_state.h"

#include "capture/layer/objects/device.h"

#include <utility>

namespace reticle::layer {

void BindPoint::bindSets(const Device& device, uint32_t first, std::span<const VkDescriptorSet> handles,
                         std::span<const uint32_t> dynamicOffsets) {
    for (VkDescriptorSet handle : handles) {
        const auto set = device.descriptorSets.find(handle);
        const size_t count =
            std::min<size_t>(set ? set->layout->dynamicOffsetCount : 0, dynamicOffsets.size());
        if (handle != VK_NULL_HANDLE)
            sets[first] = {set, dynamicOffsets.first(count)};
        dynamicOffsets = dynamicOffsets.subspan(count);
        ++first;
    }
}

void BindPoint::push(uint32_t number, std::span<const DescriptorWrite> writes) {
    BoundSet& bound = sets[number];
    if (!bound.isPushed)
        bound = {.isPushed = true};
    bound.pushes.insert(bound.pushes.end(), writes.begin(), writes.end());
}

const BoundSet& BindPoint::setFor(uint32_t number) {
    BoundSet& bound = sets[number];
    const auto& layouts = pipeline->layout.sets;
    if (!bound.isPushed || number >= layouts.size() || !layouts[number])
        return bound;
    if (!bound.set || bound.set->layout != layouts[number]) {
        // Pushed descriptors outlast a change to another layout that is defined alike.
        const auto earlier = std::exchange(bound.set, std::make_shared<DescriptorSetObject>(layouts[number]));
        const auto isAlike = [](const SetLayoutBinding& a, const SetLayoutBinding& b) {
            return a.number == b.number && a.type == b.type && a.count == b.count;
        };
        if (earlier && std::ranges::equal(earlier->layout->bindings, layouts[number]->bindings, isAlike))
            bound.set->contents = earlier->contents;
    }
    for (const DescriptorWrite& write : std::exchange(bound.pushes, {}))
        bound.set->write(write);
    return bound;
}

std::vector<BindPoint*> BoundState::pointsOf(VkShaderStageFlags stages) {
    std::vector<BindPoint*> points;
    if ((stages & VK_SHADER_STAGE_ALL_GRAPHICS) != 0)
        points.push_back(&graphics);
    if ((stages & VK_SHADER_STAGE_COMPUTE_BIT) != 0)
        points.push_back(&compute);
    return points;
}

} // namespace reticle::layer
