#include "replay/gpu/worker/prepare/layout.h"

#include "base/error.h"

#include <algorithm>

namespace reticle {
namespace {

bool canServe(VkDescriptorType bound, VkDescriptorType declared) {
    const bool isHalf =
        declared == VK_DESCRIPTOR_TYPE_SAMPLER || declared == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    return bound == declared || (isHalf && bound == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
}

void requireRoom(const std::vector<LayoutSlot>& slots, VkShaderStageFlagBits stage,
                 const Abilities& abilities, const std::string& user) {
    std::map<VkDescriptorType, uint64_t> counts;
    for (const LayoutSlot& slot : slots) {
        abilities.requireAtMost(slot.set + 1ULL, abilities.limits.maxBoundDescriptorSets,
                                "maxBoundDescriptorSets", user);
        if ((slot.stages & stage) != 0)
            counts[slot.type] += slot.count;
    }
    const auto require = [&](std::initializer_list<VkDescriptorType> types, uint32_t limit,
                             std::string_view name) {
        uint64_t total = 0;
        for (const VkDescriptorType type : types)
            total += counts[type];
        abilities.requireAtMost(total, limit, name, user);
    };
    const VkPhysicalDeviceLimits& limits = abilities.limits;
    require({VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
            limits.maxPerStageDescriptorSamplers, "maxPerStageDescriptorSamplers");
    require({VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
             VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
            limits.maxPerStageDescriptorSampledImages, "maxPerStageDescriptorSampledImages");
    require({VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
            limits.maxPerStageDescriptorStorageImages, "maxPerStageDescriptorStorageImages");
    require({VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}, limits.maxPerStageDescriptorUniformBuffers,
            "maxPerStageDescriptorUniformBuffers");
    require({VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}, limits.maxPerStageDescriptorStorageBuffers,
            "maxPerStageDescriptorStorageBuffers");
    require({VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT}, limits.maxPerStageDescriptorInputAttachments,
            "maxPerStageDescriptorInputAttachments");
}

} // namespace

const DescriptorBinding* findBinding(const ShaderInputs& inputs, uint32_t set, uint32_t binding) {
    for (const DescriptorBinding& candidate : inputs.descriptors)
        if (candidate.set == set && candidate.binding == binding)
            return &candidate;
    return nullptr;
}

std::vector<LayoutSlot> layoutOf(const Pipeline& pipeline, const std::vector<StageNeeds>& needs,
                                 const ShaderInputs& inputs, const Abilities& abilities) {
    const std::string user = nameForMessage("pipeline", pipeline.label);
    std::map<std::pair<uint32_t, uint32_t>, LayoutSlot> byPlace;
    for (size_t stage = 0; stage < needs.size(); ++stage) {
        for (const DeclaredDescriptor& declared : needs[stage].descriptors) {
            const DescriptorBinding* bound = findBinding(inputs, declared.set, declared.binding);
            const bool fits = bound != nullptr && canServe(bound->type, declared.type);
            if (!fits && declared.isUsed)
                fail("invalid-frame", "{} uses '{}' at set {}, binding {}, but {} is bound there", user,
                     declared.name, declared.set, declared.binding,
                     bound != nullptr ? "another kind of descriptor" : "nothing");
            if (!fits)
                continue;
            LayoutSlot& slot = byPlace[{declared.set, declared.binding}];
            const uint32_t count = declared.count != 0 ? declared.count : bound->elements.size();
            slot = {declared.set, declared.binding, bound->type, std::max(slot.count, count),
                    slot.stages | pipeline.stages[stage].stage};
            if (slot.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
                slot.stages &= VK_SHADER_STAGE_FRAGMENT_BIT;
        }
    }
    std::vector<LayoutSlot> slots;
    slots.reserve(byPlace.size());
    for (const auto& [place, slot] : byPlace)
        slots.push_back(slot);
    for (const PipelineStage& stage : pipeline.stages)
        requireRoom(slots, stage.stage, abilities, user);
    return slots;
}

} // namespace reticle
