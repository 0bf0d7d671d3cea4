// The commands that begin and end passes.
#include "capture/layer/commands/command_hooks.h"
#include "capture/layer/loader/chain.h"

namespace reticle::layer {
namespace {

void noteFinalLayouts(Recording& recording, const RenderPassObject& pass,
                      std::span<const VkImageView> views) {
    for (size_t i = 0; i < std::min(views.size(), pass.attachments.size()); ++i) {
        const auto view = recording.device->imageViews.require(views[i]);
        const RenderPassAttachment& attachment = pass.attachments[i];
        const VkImageAspectFlags given = view->view.aspect;
        const VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
        // An attachment has both depth and stencil, whichever its view names.
        const bool isColor = (given & (VK_IMAGE_ASPECT_DEPTH_BIT | stencil)) == 0;
        recording.layoutChanges.push_back({view->image->handle,
                                           view->range(isColor ? given : +VK_IMAGE_ASPECT_DEPTH_BIT),
                                           attachment.initialLayout, attachment.finalLayout});
        if (!isColor)
            recording.layoutChanges.push_back({view->image->handle, view->range(stencil),
                                               attachment.initialStencilLayout,
                                               attachment.finalStencilLayout});
    }
}

void noteRenderPassBeginning(Recording& recording, const VkRenderPassBeginInfo& info) {
    const auto pass = recording.device->renderPasses.require(info.renderPass);
    const auto framebuffer = recording.device->framebuffers.require(info.framebuffer);
    std::span<const VkImageView> views = framebuffer->attachments;
    const auto* given = findInChain<VkRenderPassAttachmentBeginInfo>(
        info.pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    if (framebuffer->isImageless && given != nullptr)
        views = {given->pAttachments, given->attachmentCount};
    noteFinalLayouts(recording, *pass, views);

    // Past the last attachment that is cleared, the values need not exist.
    uint32_t clearCount = 0;
    for (uint32_t i = 0; i < std::min<size_t>(info.clearValueCount, pass->attachments.size()); ++i)
        if (pass->attachments[i].load == VK_ATTACHMENT_LOAD_OP_CLEAR ||
            pass->attachments[i].stencilLoad == VK_ATTACHMENT_LOAD_OP_CLEAR)
            clearCount = i + 1;
    const RenderPassCall call{info.renderPass, info.framebuffer, info.renderArea,
                              recording.keep(views.data(), views.size()),
                              recording.keep(info.pClearValues, clearCount)};
    recording.add([call](Playback& playback) {
        playback.describe("renderPass, framebuffer, renderArea", call.renderPass, call.framebuffer,
                          call.area);
        playback.passes.begin(call);
    });
}

void noteRendering(Recording& recording, const VkRenderingInfo* given) {
    VkRenderingInfo info = *given;
    info.pColorAttachments = recording.keep(info.pColorAttachments, info.colorAttachmentCount).data();
    info.pDepthAttachment = recording.keep(info.pDepthAttachment, 1).data();
    info.pStencilAttachment = recording.keep(info.pStencilAttachment, 1).data();
    recording.add([info](Playback& playback) {
        playback.describe("flags, renderArea, layerCount, viewMask, colorAttachmentCount", info.flags,
                          info.renderArea, info.layerCount, info.viewMask, info.colorAttachmentCount);
        playback.passes.begin(info);
    });
}

void noteLocations(Recording& recording, const newer::RenderingAttachmentLocationInfo* info) {
    recording.add([locations = recording.keep(info->pColorAttachmentLocations, info->colorAttachmentCount)](
                      Playback& playback) {
        RETICLE_DESCRIBE(playback, locations);
        playback.passes.remapColors(locations);
    });
}

void noteAttachmentClears(Recording& recording, uint32_t count, const VkClearAttachment* attachments,
                          uint32_t rectCount, const VkClearRect* rects) {
    recording.add([=, attachments = recording.keep(attachments, count),
                   rects = recording.keep(rects, rectCount)](Playback& playback) {
        playback.describe("attachmentCount, rectCount", count, rectCount);
        for (const VkClearAttachment& attachment : attachments)
            for (const VkClearRect& rect : rects)
                playback.passes.clear(attachment, rect);
    });
}

} // namespace

void addPassCommands(Hooks& hooks) {
    const auto begin = [](Recording& recording, const auto* info, auto) {
        noteRenderPassBeginning(recording, *info);
    };
    const auto next = [](Playback& playback, auto...) { playback.passes.nextSubpass(); };
    const auto end = [](Playback& playback, auto...) { playback.passes.end(); };
    addCommand(hooks, RETICLE_VK(vkCmdBeginRenderPass), begin);
    addCommand(hooks, RETICLE_VK(vkCmdBeginRenderPass2, "KHR"), begin);
    addPlainCommand(hooks, RETICLE_VK(vkCmdNextSubpass), "", next);
    addPlainCommand(hooks, RETICLE_VK(vkCmdNextSubpass2, "KHR"), "", next);
    addPlainCommand(hooks, RETICLE_VK(vkCmdEndRenderPass), "", end);
    addPlainCommand(hooks, RETICLE_VK(vkCmdEndRenderPass2, "KHR"), "", end);

    addCommand(hooks, RETICLE_VK(vkCmdBeginRendering, "KHR"), Calling<noteRendering>());
    addPlainCommand(hooks, RETICLE_VK(vkCmdEndRendering, "KHR"), "", end);
    addCommand(hooks, RETICLE_NEWER_VK(vkCmdSetRenderingAttachmentLocations, "KHR"),
               Calling<noteLocations>());
    // A draw's descriptors say which attachments it reads.
    addListedCommand(hooks, RETICLE_NEWER_VK(vkCmdSetRenderingInputAttachmentIndices, "KHR"), "");
    addCommand(hooks, RETICLE_VK(vkCmdClearAttachments), Calling<noteAttachmentClears>());
}

} // namespace reticle::layer
