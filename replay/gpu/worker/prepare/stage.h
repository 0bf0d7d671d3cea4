// What one stage of a pipeline asks of the commands that use it, and of the device.
#pragma once

#include "replay/gpu/worker/prepare/abilities.h"

namespace reticle {

struct DeclaredDescriptor {
    uint32_t set = 0;
    uint32_t binding = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_MAX_ENUM;
    uint32_t count = 1;  // 0 for an array of no fixed length.
    bool isUsed = false; // By this entry point.
    std::string name;
};

struct StageNeeds {
    std::vector<DeclaredDescriptor> descriptors;
    std::vector<VkSpecializationMapEntry> constants;
    std::vector<uint64_t> constantValues;
    bool usesSubgroups = false;
};

// Fails with "invalid-frame" when the module has no such entry point, and with "unsupported" when the
// workgroup or the subgroup size is beyond the device.
StageNeeds needsOfStage(std::span<const uint32_t> module, const PipelineStage& stage,
                        const Abilities& abilities, const std::string& user);

} // namespace reticle
