// Turns render passes, subpass by subpass, and dynamic rendering into a frame's passes.
#pragma once

#include "capture/layer/objects/render_pass.h"
#include "capture/layer/objects/resources.h"
#include "capture/layer/pipelines/graphics_state.h"
#include "frame/command.h"

namespace reticle::layer {

class Playback;

struct RenderPassCall {
    VkRenderPass renderPass = VK_NULL_HANDLE;
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    VkRect2D area{};
    std::span<const VkImageView> views;
    std::span<const VkClearValue> clears;
};

Texel clearTexel(const VkClearValue& value, VkFormat format);

class PassPlayback {
public:
    explicit PassPlayback(Playback& playback) : playback_(playback) {}

    void begin(const RenderPassCall& call);
    void nextSubpass();
    void begin(const VkRenderingInfo& info);
    void end();
    void clear(const VkClearAttachment& attachment, const VkClearRect& rect);

    // Dynamic rendering can change these in the middle of a pass. A frame's pass cannot, so it is split
    // there.
    void remapColors(std::span<const uint32_t> locations);
    void requireInput(uint32_t index, const ImageView& view);

    bool isOpen() const { return place_.has_value(); }
    // Whether the open pass has no area, and so is not in the frame.
    bool isEmpty() const { return isEmpty_; }
    // Fails outside a pass.
    BeginPass& current();
    const PassTargets& targets() const { return targets_; }

private:
    struct RenderPassInstance {
        RenderPassCall call;
        std::shared_ptr<const RenderPassObject> pass;
        uint32_t layers = 1;
        uint32_t subpass = 0;
        std::vector<uint32_t> loadedViews; // By attachment: a mask of the views that a subpass has used.
    };

    void openSubpass(RenderPassInstance& instance);
    Attachment subpassAttachment(RenderPassInstance& instance, BeginPass& pass, uint32_t index);
    Attachment renderingAttachment(const BeginPass& pass, const VkRenderingAttachmentInfo* given,
                                   VkRenderingFlags flags);
    ImageView attach(const BeginPass& pass, VkImageView handle, bool overwrites);
    void noteResolveMode(VkResolveModeFlags mode);
    void open(BeginPass pass, const std::string& label);
    void close();
    BeginPass split();

    Playback& playback_;
    std::optional<size_t> place_; // Of the open pass among the played commands.
    bool isEmpty_ = false;
    PassTargets targets_;
    std::optional<RenderPassInstance> instance_;
    std::vector<Attachment> renderingColors_; // As dynamic rendering began with them.
};

} // namespace reticle::layer
