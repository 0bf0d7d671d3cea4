#include "replay/gpu/worker/vulkan/pass.h"

#include "frame/extents.h"

#include <algorithm>
#include <bit>

namespace reticle {

// An image that is both drawn to and read as an input is one attachment.
class DevicePass::AttachmentList {
public:
    explicit AttachmentList(const Frame& frame) : frame_(frame) {}

    vk::AttachmentReference2 add(const ImageView& given, bool isInput = false) {
        if (!given.image)
            return {.attachment = VK_ATTACHMENT_UNUSED};
        const ImageView view = spelledOut(frame_, given);
        const auto same = std::ranges::find_if(views, [&](const auto& other) {
            const ImageView& known = other.first;
            return known.image == view.image && known.baseLevel == view.baseLevel &&
                   known.baseLayer == view.baseLayer;
        });
        const auto index = static_cast<uint32_t>(same - views.begin());
        if (same == views.end()) {
            views.emplace_back(view, false);
            clears.push_back(clearValueOf(view.format, {}));
            descriptions.push_back(
                {.format = vk::Format(view.format),
                 .samples = vk::SampleCountFlagBits(frame_[view.image].image.value().samples),
                 .initialLayout = onlyLayout,
                 .finalLayout = onlyLayout});
        }
        views[index].second |= isInput;
        return {.attachment = index,
                .layout = onlyLayout,
                .aspectMask = vk::ImageAspectFlags(aspectsOf(view.format))};
    }

    // What is undefined after "don't care" may as well be what was there.
    vk::AttachmentReference2 add(const Attachment& attachment, bool clearsMain, bool clearsStencil) {
        const vk::AttachmentReference2 reference = add(attachment.view);
        if (!attachment.view.image)
            return reference;
        vk::AttachmentDescription2& description = descriptions[reference.attachment];
        description.loadOp = clearsMain ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eLoad;
        description.stencilLoadOp =
            clearsStencil ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eLoad;
        clears[reference.attachment] = clearValueOf(VkFormat(description.format), attachment.clear);
        return reference;
    }

    std::string describe(const vk::AttachmentReference2& reference) const {
        if (reference.attachment == VK_ATTACHMENT_UNUSED)
            return "-";
        const vk::AttachmentDescription2& description = descriptions[reference.attachment];
        return fmt::format("{}:{}x{},", reference.attachment, static_cast<int>(description.format),
                           static_cast<int>(description.samples));
    }

    std::vector<std::pair<ImageView, bool>> views; // With whether it is an input.
    std::vector<vk::AttachmentDescription2> descriptions;
    std::vector<vk::ClearValue> clears;

private:
    const Frame& frame_;
};

DevicePass::DevicePass(const VulkanDevice& device, const Frame& frame, DeviceViews& views,
                       const BeginPass& pass)
    : device_(device), frame_(frame), views_(views), pass_(pass) {
    const Abilities& abilities = device.abilities;
    const VkPhysicalDeviceLimits& limits = abilities.limits;
    abilities.requireAtMost(pass.colors.size(), limits.maxColorAttachments, "maxColorAttachments", "a pass");
    abilities.requireAtMost(pass.area.offset.x + pass.area.extent.width, limits.maxFramebufferWidth,
                            "maxFramebufferWidth", "a pass");
    abilities.requireAtMost(pass.area.offset.y + pass.area.extent.height, limits.maxFramebufferHeight,
                            "maxFramebufferHeight", "a pass");
    abilities.requireAtMost(pass.layers, limits.maxFramebufferLayers, "maxFramebufferLayers", "a pass");
    abilities.requireAtMost(std::bit_width(pass.viewMask), abilities.properties11.maxMultiviewViewCount,
                            "maxMultiviewViewCount", "a pass");
    targets_.push_back(make(Purpose::Start));
}

VkFormat DevicePass::formatOf(const Attachment& attachment) const {
    return attachment.view.image ? spelledOut(frame_, attachment.view).format : VK_FORMAT_UNDEFINED;
}

DevicePass::Target DevicePass::make(Purpose purpose) {
    const auto clears = [&](VkAttachmentLoadOp load) {
        return purpose == Purpose::Start && load == VK_ATTACHMENT_LOAD_OP_CLEAR;
    };
    const bool resolves = purpose == Purpose::Resolve;
    AttachmentList list(frame_);
    std::vector<vk::AttachmentReference2> colors;
    std::vector<vk::AttachmentReference2> resolved;
    std::vector<vk::AttachmentReference2> inputs;
    for (const Attachment& color : pass_.colors) {
        colors.push_back(list.add(color, clears(color.load), false));
        resolved.push_back(list.add(resolves ? color.resolve : ImageView{}));
    }
    const auto depth =
        list.add(pass_.depthStencil, clears(pass_.depthStencil.load), clears(pass_.stencilLoad));
    const auto resolvedDepth = list.add(resolves ? pass_.depthStencil.resolve : ImageView{});
    inputs.reserve(pass_.inputs.size());
    for (const ImageView& input : pass_.inputs)
        inputs.push_back(list.add(input, true));

    if (purpose == Purpose::Start) {
        signature_ =
            fmt::format("{} {} {} {}", pass_.viewMask, colors.size(), inputs.size(), list.describe(depth));
        for (const auto* references : {&colors, &inputs})
            for (const vk::AttachmentReference2& reference : *references)
                signature_ += list.describe(reference);
    }

    const vk::SubpassDescriptionDepthStencilResolve depthResolve{
        .depthResolveMode = vk::ResolveModeFlagBits::eSampleZero,
        .stencilResolveMode = vk::ResolveModeFlagBits::eSampleZero,
        .pDepthStencilResolveAttachment = &resolvedDepth};
    const vk::SubpassDescription2 subpass{
        .pNext = resolvedDepth.attachment != VK_ATTACHMENT_UNUSED ? &depthResolve : nullptr,
        .viewMask = pass_.viewMask,
        .inputAttachmentCount = countOf(inputs),
        .pInputAttachments = inputs.data(),
        .colorAttachmentCount = countOf(colors),
        .pColorAttachments = colors.data(),
        .pResolveAttachments = resolves ? resolved.data() : nullptr,
        .pDepthStencilAttachment = pass_.depthStencil.view.image ? &depth : nullptr};
    Target target{.clears = list.clears};
    target.renderPass = device_.logical.createRenderPass2({.attachmentCount = countOf(list.descriptions),
                                                           .pAttachments = list.descriptions.data(),
                                                           .subpassCount = 1,
                                                           .pSubpasses = &subpass});
    std::vector<vk::ImageView> views;
    views.reserve(list.views.size());
    for (const auto& [view, isInput] : list.views)
        views.push_back(views_.forAttachment(view, isInput));
    target.framebuffer =
        device_.logical.createFramebuffer({.renderPass = *target.renderPass,
                                           .attachmentCount = countOf(views),
                                           .pAttachments = views.data(),
                                           .width = pass_.area.offset.x + pass_.area.extent.width,
                                           .height = pass_.area.offset.y + pass_.area.extent.height,
                                           .layers = pass_.viewMask != 0 ? 1 : pass_.layers});
    return target;
}

void DevicePass::begin(const vk::raii::CommandBuffer& commands, const Target& target) const {
    commands.beginRenderPass({.renderPass = *target.renderPass,
                              .framebuffer = *target.framebuffer,
                              .renderArea = asHpp<vk::Rect2D>(pass_.area),
                              .clearValueCount = countOf(target.clears),
                              .pClearValues = target.clears.data()},
                             vk::SubpassContents::eInline);
}

void DevicePass::enter(const vk::raii::CommandBuffer& commands) {
    if (std::exchange(isStarted_, true) && targets_.size() == 1)
        targets_.push_back(make(Purpose::Resume));
    begin(commands, targets_.back());
}

void DevicePass::resolve(const vk::raii::CommandBuffer& commands) {
    const auto resolves = [](const Attachment& attachment) {
        return static_cast<bool>(attachment.resolve.image);
    };
    if (!resolves(pass_.depthStencil) && std::ranges::none_of(pass_.colors, resolves))
        return;
    recordFullBarrier(commands);
    begin(commands, targets_.emplace_back(make(Purpose::Resolve)));
    commands.endRenderPass();
}

} // namespace reticle
