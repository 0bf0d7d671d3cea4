// Matches what a command binds with what its shaders declare.
#pragma once

#include "replay/gpu/worker/prepare/stage.h"

#include <tuple>

namespace reticle {

struct LayoutSlot {
    uint32_t set = 0;
    uint32_t binding = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    uint32_t count = 1;
    VkShaderStageFlags stages = 0;

    bool operator<(const LayoutSlot& other) const {
        return std::tie(set, binding, type, count, stages) <
               std::tie(other.set, other.binding, other.type, other.count, other.stages);
    }
};

// Null when there is none.
const DescriptorBinding* findBinding(const ShaderInputs& inputs, uint32_t set, uint32_t binding);

// The bindings that the pipeline's stages use, in order. `needs` has an entry for each stage. Fails with
// "invalid-frame" when one is missing or of the wrong type, and "unsupported" when there are too many.
std::vector<LayoutSlot> layoutOf(const Pipeline& pipeline, const std::vector<StageNeeds>& needs,
                                 const ShaderInputs& inputs, const Abilities& abilities);

} // namespace reticle
