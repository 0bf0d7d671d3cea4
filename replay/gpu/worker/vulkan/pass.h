// One BeginPass as Vulkan's objects. It can be left and entered again, since barriers cannot lie inside it.
#pragma once

#include "replay/gpu/worker/vulkan/views.h"

namespace reticle {

class DevicePass {
public:
    DevicePass(const VulkanDevice& device, const Frame& frame, DeviceViews& views, const BeginPass& pass);

    // The first time it clears as the pass says. After that it keeps what is there.
    void enter(const vk::raii::CommandBuffer& commands);
    // Outside the pass, once it has ended.
    void resolve(const vk::raii::CommandBuffer& commands);

    const BeginPass& description() const { return pass_; }
    vk::RenderPass renderPass() const { return *targets_.front().renderPass; }
    // Passes with equal signatures can share pipelines.
    const std::string& signature() const { return signature_; }
    // Undefined for an unused attachment.
    VkFormat formatOf(const Attachment& attachment) const;

private:
    enum class Purpose : uint8_t { Start, Resume, Resolve };
    class AttachmentList;
    struct Target {
        vk::raii::RenderPass renderPass = nullptr;
        vk::raii::Framebuffer framebuffer = nullptr;
        std::vector<vk::ClearValue> clears;
    };

    Target make(Purpose purpose);
    void begin(const vk::raii::CommandBuffer& commands, const Target& target) const;

    const VulkanDevice& device_;
    const Frame& frame_;
    DeviceViews& views_;
    const BeginPass& pass_;
    std::string signature_;
    std::vector<Target> targets_;
    bool isStarted_ = false;
};

} // namespace reticle
