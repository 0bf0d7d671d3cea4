#include "capture/layer/objects/render_pass.h"

#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"

namespace reticle::layer {
namespace {

template <class Reference>
std::vector<uint32_t> attachmentIndices(const Reference* references, uint32_t count) {
    std::vector<uint32_t> indices(count, VK_ATTACHMENT_UNUSED);
    for (uint32_t i = 0; references != nullptr && i < count; ++i)
        indices[i] = references[i].attachment;
    return indices;
}

// What both versions have.
template <class Info>
std::shared_ptr<RenderPassObject> renderPassOf(const Info& info) {
    auto pass = std::make_shared<RenderPassObject>();
    for (const auto& given : std::span(info.pAttachments, info.attachmentCount))
        pass->attachments.push_back({given.loadOp, given.stencilLoadOp, given.initialLayout,
                                     given.finalLayout, given.initialLayout, given.finalLayout});
    for (const auto& given : std::span(info.pSubpasses, info.subpassCount))
        pass->subpasses.push_back({attachmentIndices(given.pInputAttachments, given.inputAttachmentCount),
                                   attachmentIndices(given.pColorAttachments, given.colorAttachmentCount),
                                   attachmentIndices(given.pResolveAttachments, given.colorAttachmentCount),
                                   attachmentIndices(given.pDepthStencilAttachment, 1)[0]});
    return pass;
}

void noteRenderPass(Device& device, const VkRenderPassCreateInfo* info, const VkAllocationCallbacks*,
                    const VkRenderPass* made) {
    const auto pass = renderPassOf(*info);
    if (const auto* views = findInChain<VkRenderPassMultiviewCreateInfo>(
            info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO))
        for (uint32_t i = 0; i < views->subpassCount; ++i)
            pass->subpasses.at(i).viewMask = views->pViewMasks[i];
    device.renderPasses.add(*made, pass);
}

void noteRenderPass2(Device& device, const VkRenderPassCreateInfo2* info, const VkAllocationCallbacks*,
                     const VkRenderPass* made) {
    const auto pass = renderPassOf(*info);
    for (uint32_t i = 0; i < info->attachmentCount; ++i) {
        if (const auto* stencil = findInChain<VkAttachmentDescriptionStencilLayout>(
                info->pAttachments[i].pNext, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT)) {
            pass->attachments[i].initialStencilLayout = stencil->stencilInitialLayout;
            pass->attachments[i].finalStencilLayout = stencil->stencilFinalLayout;
        }
    }
    for (uint32_t i = 0; i < info->subpassCount; ++i) {
        Subpass& subpass = pass->subpasses[i];
        subpass.viewMask = info->pSubpasses[i].viewMask;
        if (const auto* resolve = findInChain<VkSubpassDescriptionDepthStencilResolve>(
                info->pSubpasses[i].pNext, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE)) {
            subpass.depthStencilResolve = attachmentIndices(resolve->pDepthStencilResolveAttachment, 1)[0];
            subpass.depthResolveMode = resolve->depthResolveMode;
            subpass.stencilResolveMode = resolve->stencilResolveMode;
        }
    }
    device.renderPasses.add(*made, pass);
}

void noteFramebuffer(Device& device, const VkFramebufferCreateInfo* info, const VkAllocationCallbacks*,
                     const VkFramebuffer* made) {
    auto framebuffer = std::make_shared<FramebufferObject>();
    framebuffer->isImageless = (info->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT) != 0;
    if (!framebuffer->isImageless)
        framebuffer->attachments.assign(info->pAttachments, info->pAttachments + info->attachmentCount);
    framebuffer->layers = info->layers;
    device.framebuffers.add(*made, framebuffer);
}

} // namespace

void addRenderPassHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkCreateRenderPass), Calling<noteRenderPass>());
    hooks.after(RETICLE_VK(vkCreateRenderPass2, "KHR"), Calling<noteRenderPass2>());
    hooks.before(RETICLE_VK(vkDestroyRenderPass), Forget<&Device::renderPasses>());
    hooks.after(RETICLE_VK(vkCreateFramebuffer), Calling<noteFramebuffer>());
    hooks.before(RETICLE_VK(vkDestroyFramebuffer), Forget<&Device::framebuffers>());
}

} // namespace reticle::layer
