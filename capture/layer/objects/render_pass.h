// Render passes, in one form for both versions of their creation, and framebuffers.
#pragma once

#include "capture/layer/objects/object_table.h"

#include <vulkan/vulkan_core.h>

namespace reticle::layer {

struct RenderPassAttachment {
    VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_LOAD;
    VkAttachmentLoadOp stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
    VkImageLayout initialLayout = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout finalLayout = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout initialStencilLayout = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout finalStencilLayout = VK_IMAGE_LAYOUT_UNDEFINED;
};

// Attachments by their index, or VK_ATTACHMENT_UNUSED.
struct Subpass {
    std::vector<uint32_t> inputs;
    std::vector<uint32_t> colors;
    std::vector<uint32_t> resolves; // As many as the colours.
    uint32_t depthStencil = VK_ATTACHMENT_UNUSED;
    uint32_t depthStencilResolve = VK_ATTACHMENT_UNUSED;
    VkResolveModeFlags depthResolveMode = 0;
    VkResolveModeFlags stencilResolveMode = 0;
    uint32_t viewMask = 0;
};

struct RenderPassObject : Tracked {
    std::vector<RenderPassAttachment> attachments;
    std::vector<Subpass> subpasses;
};

struct FramebufferObject : Tracked {
    std::vector<VkImageView> attachments;
    bool isImageless = false;
    uint32_t layers = 1;
};

} // namespace reticle::layer
