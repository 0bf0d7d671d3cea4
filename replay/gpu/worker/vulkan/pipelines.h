// Shader modules and pipelines, kept for as long as frames go on using them.
#pragma once

#include "replay/gpu/worker/vulkan/descriptors.h"
#include "replay/gpu/worker/vulkan/pass.h"

namespace reticle {

// What Vulkan compiles into a pipeline, but a Frame keeps with the command.
struct PipelineUse {
    const ShaderInputs& inputs;
    const DevicePass* pass = nullptr; // Null for a dispatch.
    uint32_t viewports = 1;
};

struct DevicePipeline {
    DeviceLayout layout;
    vk::raii::Pipeline pipeline = nullptr;
};

class DevicePipelines {
public:
    explicit DevicePipelines(const VulkanDevice& device) : device_(device) {}

    // Frees what has gone unused for some frames. The frame must outlive the calls that follow.
    void adopt(const Frame& frame, bool keepsStatistics);
    const DevicePipeline& get(PipelineId id, const PipelineUse& use);
    // Of those that this frame has asked for.
    bool anyUsesSubgroups() const;
    bool anyIsNew() const { return anyIsNew_; }

private:
    struct Module {
        std::vector<uint32_t> words;
        vk::raii::ShaderModule module = nullptr;
    };
    // The variants of one Pipeline.
    struct Family {
        std::vector<std::shared_ptr<const Module>> modules; // By stage.
        std::vector<StageNeeds> needs;                      // Likewise.
        std::map<std::pair<std::vector<LayoutSlot>, std::string>, DevicePipeline> variants;
        uint64_t lastUsed = 0;
    };

    std::shared_ptr<const Module> moduleOf(const Shader& shader);
    Family& familyOf(PipelineId id);
    vk::raii::Pipeline compile(const Pipeline& pipeline, const Family& family, const PipelineUse& use,
                               vk::PipelineLayout layout) const;

    const VulkanDevice& device_;
    const Frame* frame_ = nullptr;
    uint64_t frameNumber_ = 0;
    bool anyIsNew_ = false;
    vk::PipelineCreateFlags flags_;
    std::map<uint64_t, std::weak_ptr<const Module>> modules_; // By their blob's identity.
    std::map<std::string, Family> families_;                  // By their state, as a manifest.
    std::map<PipelineId, Family*> current_;
};

} // namespace reticle
