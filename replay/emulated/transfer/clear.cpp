#include "replay/emulated/transfer/clear.h"

#include "replay/emulated/machine/surface.h"
#include "replay/emulated/transfer/blit.h"

namespace reticle::emulated {
namespace {

void clearRect(const Surface& surface, const VkClearRect& where, VkImageAspectFlags aspects, Texel value) {
    const FormatInfo& format = *surface.format;
    // A clear value always has its stencil in G, and only the low bits of it count.
    if (format.hasStencil)
        value[format.hasDepth ? 1 : 0] = value[1] & 0xffU;
    Bytes texel(format.blockBytes);
    encodeTexel(format, value, texel.data());

    const PixelRect rect = intersection(pixelRectOf(where.rect), surface.rect());
    const AspectBytes part = aspectBytes(format, aspects);
    if (rect.empty() || part.size == 0)
        return;
    const size_t rowBytes = size_t{surface.samples} * (rect.right - rect.left) * texel.size();
    const auto clearRow = [&](std::byte* row) {
        for (size_t at = part.offset; at < rowBytes; at += texel.size())
            std::memcpy(row + at, texel.data() + part.offset, part.size);
    };
    const uint64_t endSlice =
        std::min<uint64_t>(uint64_t{where.baseArrayLayer} + where.layerCount, surface.slices);
    const std::byte* clearedRow = nullptr;
    for (uint64_t slice = where.baseArrayLayer; slice < endSlice; ++slice) {
        for (int32_t y = rect.top; y < rect.bottom; ++y) {
            std::byte* row = surface.at(rect.left, y, slice);
            if (clearedRow != nullptr && part.size == texel.size())
                std::memcpy(row, clearedRow, rowBytes);
            else
                clearRow(row);
            clearedRow = row;
        }
    }
}

void clearView(ResourceMemory& memory, const ImageView& view, const VkClearRect& where,
               VkImageAspectFlags aspects, const Texel& value) {
    if (view.image)
        clearRect(writableSurface(memory, view), where, aspects, value);
}

// Under multiview, the layers of the views stand in for those that are named.
std::vector<VkClearRect> inEachView(const BeginPass& pass, const VkClearRect& where) {
    if (pass.viewMask == 0)
        return {where};
    std::vector<VkClearRect> layers;
    for (uint32_t views = pass.viewMask; views != 0; views &= views - 1)
        layers.push_back({where.rect, static_cast<uint32_t>(std::countr_zero(views)), 1});
    return layers;
}

void clearInPass(ResourceMemory& memory, const BeginPass& pass, const ImageView& view,
                 const VkClearRect& where, VkImageAspectFlags aspects, const Texel& value) {
    for (const VkClearRect& part : inEachView(pass, where))
        clearView(memory, view, part, aspects, value);
}

void resolveAttachment(ResourceMemory& memory, const BeginPass& pass, const Attachment& attachment) {
    if (!attachment.view.image || !attachment.resolve.image)
        return;
    const Surface to = writableSurface(memory, attachment.resolve);
    const Surface from = readableSurface(memory, attachment.view);
    const PixelRect rect = pixelRectOf(pass.area);
    for (const VkClearRect& part : inEachView(pass, {pass.area, 0, pass.layers}))
        for (uint32_t slice = part.baseArrayLayer; slice < part.baseArrayLayer + part.layerCount; ++slice)
            for (int32_t y = rect.top; y < rect.bottom; ++y)
                for (int32_t x = rect.left; x < rect.right; ++x)
                    encodeTexel(*to.format, resolvedTexel(from, from.at(x, y, slice)), to.at(x, y, slice));
}

} // namespace

void beginPass(ResourceMemory& memory, const BeginPass& pass) {
    const VkClearRect whole{pass.area, 0, pass.layers};
    for (const Attachment& color : pass.colors)
        if (color.load == VK_ATTACHMENT_LOAD_OP_CLEAR)
            clearInPass(memory, pass, color.view, whole, VK_IMAGE_ASPECT_COLOR_BIT, color.clear);
    VkImageAspectFlags aspects = 0;
    if (pass.depthStencil.load == VK_ATTACHMENT_LOAD_OP_CLEAR)
        aspects |= VK_IMAGE_ASPECT_DEPTH_BIT;
    if (pass.stencilLoad == VK_ATTACHMENT_LOAD_OP_CLEAR)
        aspects |= VK_IMAGE_ASPECT_STENCIL_BIT;
    if (aspects != 0)
        clearInPass(memory, pass, pass.depthStencil.view, whole, aspects, pass.depthStencil.clear);
}

void endPass(ResourceMemory& memory, const BeginPass& pass) {
    for (const Attachment& color : pass.colors)
        resolveAttachment(memory, pass, color);
    resolveAttachment(memory, pass, pass.depthStencil);
}

void clearAttachment(ResourceMemory& memory, const BeginPass& pass, const ClearAttachment& clear) {
    if ((clear.aspect & VK_IMAGE_ASPECT_COLOR_BIT) == 0)
        clearInPass(memory, pass, pass.depthStencil.view, clear.rect, clear.aspect, clear.value);
    else
        clearInPass(memory, pass, pass.colors[clear.color].view, clear.rect, clear.aspect, clear.value);
}

void clearImage(ResourceMemory& memory, const ClearImage& clear) {
    ImageView view = clear.view;
    if (memory.shapeOf(view.image).type == VK_IMAGE_TYPE_3D)
        view.type = VK_IMAGE_VIEW_TYPE_3D;
    const VkClearRect everything{{{0, 0}, {UINT32_MAX, UINT32_MAX}}, 0, UINT32_MAX};
    const size_t levels = memory.texture(view).levels.size();
    view.levels = 1;
    for (size_t level = 0; level < levels; ++level, ++view.baseLevel)
        clearView(memory, view, everything, view.aspect, clear.value);
}

} // namespace reticle::emulated
