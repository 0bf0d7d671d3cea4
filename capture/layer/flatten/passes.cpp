#include "capture/layer/flatten/passes.h"

#include "capture/layer/flatten/playback.h"
#include "frame/extents.h"
#include "frame/validate/checks.h"

namespace reticle::layer {
namespace {

// VK_ATTACHMENT_LOAD_OP_NONE leaves the contents undefined, as "don't care" does.
VkAttachmentLoadOp plainLoad(VkAttachmentLoadOp load) {
    return std::min(load, VK_ATTACHMENT_LOAD_OP_DONT_CARE);
}

} // namespace

Texel clearTexel(const VkClearValue& value, VkFormat format) {
    const FormatInfo& info = formatInfo(format);
    if (!info.hasDepth && !info.hasStencil)
        return std::bit_cast<Texel>(value.color);
    const auto [depth, stencil] = value.depthStencil;
    return {info.hasDepth ? std::bit_cast<uint32_t>(depth) : stencil & 0xFF, stencil & 0xFF};
}

ImageView PassPlayback::attach(const BeginPass& pass, VkImageView handle, bool overwrites) {
    const auto object = playback_.device.imageViews.require(handle);
    const ImageShape& shape = object->image->shape;
    const auto layers =
        pass.viewMask != 0 ? static_cast<uint32_t>(std::popcount(pass.viewMask)) : pass.layers;
    const bool coversAll = pass.area.extent.width >= shape.width && pass.area.extent.height >= shape.height &&
                           shape.depth == 1 && shape.levels == 1 && layers >= shape.layers;
    ImageView view =
        playback_.resources.use(*object, overwrites && coversAll ? Usage::Overwrite : Usage::Write);
    view.aspect = 0;
    return view;
}

void PassPlayback::noteResolveMode(VkResolveModeFlags mode) {
    if (mode != VK_RESOLVE_MODE_NONE && mode != VK_RESOLVE_MODE_SAMPLE_ZERO_BIT)
        playback_.unsupported(
            "depth or stencil is resolved by average, minimum or maximum: the replay takes sample 0");
}

void PassPlayback::open(BeginPass pass, const std::string& label) {
    const Frame& frame = playback_.frame;
    targets_.colors = pass.colors.size();
    targets_.samples = 0;
    for (const Attachment& attachment : pass.colors)
        if (attachment.view.image)
            targets_.samples = frame[attachment.view.image].image.value().samples;
    if (pass.depthStencil.view.image)
        targets_.samples = frame[pass.depthStencil.view.image].image.value().samples;
    isEmpty_ = pass.area.extent.width == 0 || pass.area.extent.height == 0;
    if (isEmpty_)
        return;
    playback_.emitChecked(std::move(pass), label);
    place_ = playback_.played.commands.size() - 1;
}

void PassPlayback::close() {
    if (std::exchange(place_, std::nullopt))
        playback_.emit(EndPass{});
    isEmpty_ = false;
}

void PassPlayback::end() {
    close();
    instance_.reset();
}

BeginPass& PassPlayback::current() {
    if (!place_)
        fail("unsupported", "its pass was left out");
    return std::get<BeginPass>(playback_.played.commands[*place_].action);
}

void PassPlayback::begin(const RenderPassCall& call) {
    end();
    const Device& device = playback_.device;
    RenderPassInstance instance{call, device.renderPasses.require(call.renderPass),
                                device.framebuffers.require(call.framebuffer)->layers};
    instance.loadedViews.resize(call.views.size());
    for (size_t i = 0; i < call.views.size(); ++i) {
        const RenderPassAttachment& attachment = instance.pass->attachments.at(i);
        const auto view = device.imageViews.require(call.views[i]);
        if (attachment.initialLayout == VK_IMAGE_LAYOUT_UNDEFINED &&
            attachment.initialStencilLayout == VK_IMAGE_LAYOUT_UNDEFINED &&
            view->image->isWhole(view->range(VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT)))
            playback_.resources.discard(*view->image);
    }
    openSubpass(instance_.emplace(std::move(instance)));
}

void PassPlayback::nextSubpass() {
    close();
    if (!instance_)
        fail("unsupported", "its pass was left out");
    ++instance_->subpass;
    openSubpass(*instance_);
}

// An attachment's load operation belongs to the first subpass that uses it.
Attachment PassPlayback::subpassAttachment(RenderPassInstance& instance, BeginPass& pass, uint32_t index) {
    if (index == VK_ATTACHMENT_UNUSED)
        return {};
    const uint32_t views = std::max(pass.viewMask, 1U);
    const uint32_t newViews = views & ~instance.loadedViews.at(index);
    instance.loadedViews[index] |= views;
    const RenderPassAttachment given =
        newViews == views ? instance.pass->attachments[index] : RenderPassAttachment{};
    if (newViews != 0 && newViews != views)
        playback_.unsupported(
            "a subpass is the first to use only some views of an attachment, which are not cleared");

    const VkImageView handle = instance.call.views[index];
    const FormatInfo& format = formatInfo(playback_.device.imageViews.require(handle)->view.format);
    const bool hasOnlyStencil = format.hasStencil && !format.hasDepth;
    Attachment attachment{.load = plainLoad(hasOnlyStencil ? given.stencilLoad : given.load)};
    const VkAttachmentLoadOp stencilLoad = format.hasStencil ? plainLoad(given.stencilLoad) : attachment.load;
    attachment.view =
        attach(pass, handle,
               attachment.load != VK_ATTACHMENT_LOAD_OP_LOAD && stencilLoad != VK_ATTACHMENT_LOAD_OP_LOAD);
    if (format.hasStencil)
        pass.stencilLoad = stencilLoad;
    if (index < instance.call.clears.size() &&
        (attachment.load == VK_ATTACHMENT_LOAD_OP_CLEAR || stencilLoad == VK_ATTACHMENT_LOAD_OP_CLEAR))
        attachment.clear = clearTexel(instance.call.clears[index], format.format);
    return attachment;
}

void PassPlayback::openSubpass(RenderPassInstance& instance) {
    const Subpass& subpass = instance.pass->subpasses.at(instance.subpass);
    BeginPass pass{instance.call.area, subpass.viewMask != 0 ? 1 : instance.layers, subpass.viewMask};
    const auto withResolve = [&](uint32_t index, uint32_t target) {
        Attachment attachment = subpassAttachment(instance, pass, index);
        if (attachment.view.image && target != VK_ATTACHMENT_UNUSED) {
            instance.loadedViews.at(target) |= std::max(pass.viewMask, 1U);
            attachment.resolve = attach(pass, instance.call.views[target], true);
        }
        return attachment;
    };
    for (size_t i = 0; i < subpass.colors.size(); ++i)
        pass.colors.push_back(withResolve(subpass.colors[i], subpass.resolves[i]));
    pass.depthStencil = withResolve(subpass.depthStencil, subpass.depthStencilResolve);
    if (pass.depthStencil.resolve.image) {
        noteResolveMode(subpass.depthResolveMode);
        noteResolveMode(subpass.stencilResolveMode);
    }
    for (const uint32_t index : subpass.inputs)
        pass.inputs.push_back(
            index == VK_ATTACHMENT_UNUSED
                ? ImageView{}
                : playback_.resources.use(*playback_.device.imageViews.require(instance.call.views[index]),
                                          Usage::Read));

    const ImageView& depth = pass.depthStencil.view;
    targets_ = {.hasDepth = depth.image && formatInfo(depth.format).hasDepth,
                .hasStencil = depth.image && formatInfo(depth.format).hasStencil};
    std::string label = instance.pass->label;
    if (label.empty())
        label = playback_.device.framebuffers.require(instance.call.framebuffer)->label;
    if (instance.pass->subpasses.size() > 1)
        label += fmt::format("{}subpass {}", label.empty() ? "" : ", ", instance.subpass);
    open(std::move(pass), label);
}

// A pass that is suspended and resumed becomes two: the first resolves nothing, and the second loads.
Attachment PassPlayback::renderingAttachment(const BeginPass& pass, const VkRenderingAttachmentInfo* given,
                                             VkRenderingFlags flags) {
    if (given == nullptr || given->imageView == VK_NULL_HANDLE)
        return {};
    Attachment attachment;
    if ((flags & VK_RENDERING_RESUMING_BIT) == 0)
        attachment.load = plainLoad(given->loadOp);
    const VkFormat format = playback_.device.imageViews.require(given->imageView)->view.format;
    // Depth and stencil come one at a time, and neither says that the other is overwritten.
    const bool isAllOfIt = std::has_single_bit(aspectsOf(format));
    attachment.view =
        attach(pass, given->imageView, isAllOfIt && attachment.load != VK_ATTACHMENT_LOAD_OP_LOAD);
    if (attachment.load == VK_ATTACHMENT_LOAD_OP_CLEAR)
        attachment.clear = clearTexel(given->clearValue, format);
    if ((flags & VK_RENDERING_SUSPENDING_BIT) == 0 && given->resolveMode != VK_RESOLVE_MODE_NONE &&
        given->resolveImageView != VK_NULL_HANDLE) {
        attachment.resolve = attach(pass, given->resolveImageView, isAllOfIt);
        if (aspectsOf(format) != VK_IMAGE_ASPECT_COLOR_BIT)
            noteResolveMode(given->resolveMode);
    }
    return attachment;
}

void PassPlayback::begin(const VkRenderingInfo& info) {
    end();
    BeginPass pass{info.renderArea, info.viewMask != 0 ? 1 : info.layerCount, info.viewMask};
    for (const VkRenderingAttachmentInfo& color :
         std::span(info.pColorAttachments, info.colorAttachmentCount))
        pass.colors.push_back(renderingAttachment(pass, &color, info.flags));
    const Attachment depth = renderingAttachment(pass, info.pDepthAttachment, info.flags);
    const Attachment stencil = renderingAttachment(pass, info.pStencilAttachment, info.flags);
    pass.depthStencil = depth.view.image ? depth : stencil;
    pass.depthStencil.clear[1] = stencil.clear[1];
    pass.stencilLoad = stencil.load;
    if (!depth.view.image && stencil.view.image && formatInfo(stencil.view.format).hasDepth)
        pass.depthStencil.load = VK_ATTACHMENT_LOAD_OP_LOAD;
    if (stencil.resolve.image)
        pass.depthStencil.resolve = stencil.resolve;
    targets_ = {.hasDepth = static_cast<bool>(depth.view.image),
                .hasStencil = static_cast<bool>(stencil.view.image)};
    renderingColors_ = pass.colors;
    open(std::move(pass), "");
}

// Closes the pass, and gives one that goes on from it. Both resolve, since the second may lack an attachment.
BeginPass PassPlayback::split() {
    BeginPass rest = current();
    close();
    for (Attachment& color : rest.colors)
        color.load = VK_ATTACHMENT_LOAD_OP_LOAD;
    rest.depthStencil.load = rest.stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
    return rest;
}

void PassPlayback::remapColors(std::span<const uint32_t> given) {
    std::vector<uint32_t> locations(given.begin(), given.end());
    bool isIdentity = true;
    for (size_t i = 0; i < locations.size(); ++i)
        isIdentity = isIdentity && locations[i] == i;
    if (isIdentity)
        locations.clear();
    if (!isOpen() || locations == targets_.colorLocations)
        return;
    BeginPass rest = split();
    rest.colors.clear();
    for (uint32_t i = 0; i < renderingColors_.size(); ++i) {
        const uint32_t location = isIdentity ? i : locations.at(i);
        if (location == VK_ATTACHMENT_UNUSED)
            continue;
        rest.colors.resize(std::max<size_t>(rest.colors.size(), location + 1));
        rest.colors[location] = {.view = renderingColors_[i].view, .resolve = renderingColors_[i].resolve};
    }
    targets_.colorLocations = std::move(locations);
    open(std::move(rest), "");
}

void PassPlayback::requireInput(uint32_t index, const ImageView& view) {
    if (instance_)
        return;
    if (index < current().inputs.size() && current().inputs[index].image &&
        current().inputs[index].image != view.image)
        open(split(), "");
    BeginPass changed = current();
    changed.inputs.resize(std::max<size_t>(changed.inputs.size(), index + 1));
    changed.inputs[index] = view;
    validation::check(playback_.frame, changed);
    current() = std::move(changed);
}

void PassPlayback::clear(const VkClearAttachment& attachment, const VkClearRect& rect) {
    if (isEmpty_)
        return;
    const BeginPass& pass = current();
    ClearAttachment clear{attachment.aspectMask, attachment.colorAttachment, {}, rect};
    const bool isColor = (clear.aspect & VK_IMAGE_ASPECT_COLOR_BIT) != 0;
    if (!isColor)
        clear = {clear.aspect & ((targets_.hasDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
                                 (targets_.hasStencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0)),
                 0,
                 {},
                 rect};
    else if (clear.color < targets_.colorLocations.size())
        clear.color = targets_.colorLocations[clear.color];
    // Clearing an attachment that is not there does nothing.
    if (clear.aspect == 0 ||
        (isColor && (clear.color >= pass.colors.size() || !pass.colors[clear.color].view.image)))
        return;
    clear.value = clearTexel(attachment.clearValue,
                             (isColor ? pass.colors[clear.color] : pass.depthStencil).view.format);
    validation::checkInPass(playback_.frame, pass, clear);
    playback_.emit(clear);
}

} // namespace reticle::layer
