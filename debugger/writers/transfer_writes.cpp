#include "debugger/writers/transfer_writes.h"

#include "base/overloaded.h"
#include "frame/access.h"
#include "frame/extents.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

using MaybeWrite = std::optional<TransferWrite>;

// A part of one mip level, from `first` up to `last`. A blit's may be reversed. Z counts layers or slices.
struct TexelBox {
    uint32_t level = 0;
    std::array<int64_t, 3> first{};
    std::array<int64_t, 3> last{};

    // From 0 to 1 along each axis, at the texel's centre.
    std::optional<std::array<double, 3>> placeOf(const TexelAddress& texel) const {
        const std::array at{texel.x, texel.y, texel.slice};
        std::array<double, 3> place{};
        for (size_t axis = 0; axis < 3; ++axis) {
            place[axis] = (at[axis] + 0.5 - static_cast<double>(first[axis])) /
                          static_cast<double>(last[axis] - first[axis]);
            if (texel.level != level || !std::isfinite(place[axis]) || place[axis] < 0 || place[axis] > 1)
                return std::nullopt;
        }
        return place;
    }
    uint64_t sizeAlong(size_t axis) const { return last[axis] - first[axis]; }
    TexelAddress texelAt(const std::array<double, 3>& place) const {
        const auto along = [&](size_t axis) {
            return static_cast<uint32_t>(
                first[axis] + static_cast<int64_t>(
                                  std::floor(place[axis] * static_cast<double>(last[axis] - first[axis]))));
        };
        return {along(0), along(1), along(2), level};
    }
};

TexelBox boxBetween(const ImageShape& shape, const VkImageSubresourceLayers& layers, VkOffset3D from,
                    VkOffset3D to) {
    if (shape.type == VK_IMAGE_TYPE_3D)
        return {layers.mipLevel, {from.x, from.y, from.z}, {to.x, to.y, to.z}};
    const uint32_t count = std::min(layers.layerCount, shape.layers - layers.baseArrayLayer);
    return {layers.mipLevel,
            {from.x, from.y, layers.baseArrayLayer},
            {to.x, to.y, layers.baseArrayLayer + count}};
}

TexelBox boxFrom(const ImageShape& shape, const VkImageSubresourceLayers& layers, VkOffset3D from,
                 VkExtent3D size) {
    return boxBetween(shape, layers, from,
                      {from.x + static_cast<int32_t>(size.width), from.y + static_cast<int32_t>(size.height),
                       from.z + static_cast<int32_t>(size.depth)});
}

// Those of the source and of the destination.
template <class Region>
std::array<TexelBox, 2> boxesOf(const ImageShape& from, const ImageShape& to, const Region& region) {
    return {boxFrom(from, region.srcSubresource, region.srcOffset, region.extent),
            boxFrom(to, region.dstSubresource, region.dstOffset, region.extent)};
}

std::array<TexelBox, 2> boxesOf(const ImageShape& from, const ImageShape& to, const VkImageBlit& region) {
    return {boxBetween(from, region.srcSubresource, region.srcOffsets[0], region.srcOffsets[1]),
            boxBetween(to, region.dstSubresource, region.dstOffsets[0], region.dstOffsets[1])};
}

template <class Region>
MaybeWrite betweenImages(const Frame& frame, const Transfer<Region>& transfer, const StoredElement& element,
                         const char* what) {
    MaybeWrite write;
    if (transfer.to != element.resource)
        return write;
    const TexelAddress texel = texelAddressOf(frame, element);
    for (const Region& region : transfer.regions) {
        const auto [from, to] = boxesOf(*frame[transfer.from].image, *frame[transfer.to].image, region);
        if (const auto place = to.placeOf(texel)) {
            TexelAddress source = from.texelAt(*place);
            source.sample = texel.sample;
            write = TransferWrite{what, elementOfTexel(frame, transfer.from, source)};
        }
    }
    return write;
}

MaybeWrite betweenBufferAndImage(const Frame& frame, const CopyBufferImage& copy,
                                 const VkBufferImageCopy& region, const StoredElement& element) {
    const bool toImage = frame[copy.to].image.has_value();
    const ImageShape& shape = *frame[toImage ? copy.to : copy.from].image;
    const FormatInfo& format = formatInfo(shape.format);
    const TexelBox box = boxFrom(shape, region.imageSubresource, region.imageOffset, region.imageExtent);
    const uint64_t bytes = bufferTexelBytes(shape.format, region.imageSubresource.aspectMask);
    const auto blocks = [](uint32_t pitch, uint32_t extent, uint32_t block) -> uint64_t {
        return (std::max({pitch, extent, 1U}) + block - 1) / block;
    };
    const uint64_t columns = blocks(region.bufferRowLength, region.imageExtent.width, format.blockWidth);
    const uint64_t rows = blocks(region.bufferImageHeight, region.imageExtent.height, format.blockHeight);
    if (toImage) {
        const TexelAddress texel = texelAddressOf(frame, element);
        if (!box.placeOf(texel))
            return std::nullopt;
        const uint64_t row =
            (texel.slice - box.first[2]) * rows + (texel.y - box.first[1]) / format.blockHeight;
        const uint64_t block = row * columns + (texel.x - box.first[0]) / format.blockWidth;
        return TransferWrite{"copy", StoredElement{copy.from, region.bufferOffset + block * bytes, bytes}};
    }
    if (element.offset + element.size <= region.bufferOffset)
        return std::nullopt;
    const uint64_t block = (std::max(element.offset, region.bufferOffset) - region.bufferOffset) / bytes;
    if (block / columns / rows >= box.sizeAlong(2))
        return std::nullopt;
    const TexelAddress texel{
        static_cast<uint32_t>(box.first[0] + block % columns * format.blockWidth),
        static_cast<uint32_t>(box.first[1] + block / columns % rows * format.blockHeight),
        static_cast<uint32_t>(box.first[2] + block / columns / rows), box.level};
    return box.placeOf(texel) ? MaybeWrite(TransferWrite{"copy", elementOfTexel(frame, copy.from, texel)})
                              : std::nullopt;
}

MaybeWrite betweenBuffers(const CopyBuffer& copy, const StoredElement& element) {
    MaybeWrite write;
    for (const VkBufferCopy& region : copy.regions) {
        if (copy.to != element.resource || !element.overlaps(region.dstOffset, region.size))
            continue;
        const uint64_t start = std::max(element.offset, region.dstOffset);
        const uint64_t end = std::min(element.offset + element.size, region.dstOffset + region.size);
        write = TransferWrite{
            "copy", StoredElement{copy.from, start - region.dstOffset + region.srcOffset, end - start}};
    }
    return write;
}

bool isInAttachment(const Frame& frame, const BeginPass& pass, const ImageView& view,
                    const VkClearRect& where, const StoredElement& element) {
    if (view.image != element.resource)
        return false;
    const TexelAddress texel = texelAddressOf(frame, element);
    const uint32_t layer = texel.slice - view.baseLayer;
    const bool isInLayer = pass.viewMask != 0 ? layer < 32 && (pass.viewMask >> layer & 1) != 0
                                              : layer - where.baseArrayLayer < where.layerCount;
    return isInLayer && texel.level == view.baseLevel &&
           texel.x - where.rect.offset.x < where.rect.extent.width &&
           texel.y - where.rect.offset.y < where.rect.extent.height;
}

MaybeWrite atEdgeOfPass(const Frame& frame, const BeginPass& pass, bool isEnd, const StoredElement& element) {
    std::vector<Attachment> attachments = pass.colors;
    attachments.push_back(pass.depthStencil);
    for (const Attachment& attachment : attachments) {
        if (!attachment.view.image ||
            !isInAttachment(frame, pass, isEnd ? attachment.resolve : attachment.view,
                            {pass.area, 0, pass.layers}, element))
            continue;
        if (!isEnd)
            return attachment.load == VK_ATTACHMENT_LOAD_OP_CLEAR ? MaybeWrite(TransferWrite{"clear"})
                                                                  : std::nullopt;
        TexelAddress source = texelAddressOf(frame, element);
        source.level = attachment.view.baseLevel;
        source.slice += attachment.view.baseLayer - attachment.resolve.baseLayer;
        return TransferWrite{"resolve", elementOfTexel(frame, attachment.view.image, source)};
    }
    return std::nullopt;
}

bool isInClearedView(const Frame& frame, const ImageView& given, const StoredElement& element) {
    if (given.image != element.resource)
        return false;
    const ImageView view = spelledOut(frame, given);
    const TexelAddress texel = texelAddressOf(frame, element);
    return texel.level - view.baseLevel < view.levels &&
           (frame[view.image].image->type == VK_IMAGE_TYPE_3D || texel.slice - view.baseLayer < view.layers);
}

} // namespace

MaybeWrite transferWriteOf(const Frame& frame, size_t command, const StoredElement& element) {
    const auto writeIf = [](bool writes, const char* what) {
        return writes ? MaybeWrite(TransferWrite{what}) : std::nullopt;
    };
    const auto pass = [&]() -> const BeginPass& {
        return std::get<BeginPass>(frame.commands[enclosingPass(frame, command).value()].action);
    };
    const Overloaded examine{
        [&](const BeginPass& begin) { return atEdgeOfPass(frame, begin, false, element); },
        [&](const EndPass&) { return atEdgeOfPass(frame, pass(), true, element); },
        [&](const ClearAttachment& clear) {
            const bool isColor = (clear.aspect & VK_IMAGE_ASPECT_COLOR_BIT) != 0;
            const Attachment& cleared = isColor ? pass().colors.at(clear.color) : pass().depthStencil;
            return writeIf(isInAttachment(frame, pass(), cleared.view, clear.rect, element), "clear");
        },
        [&](const ClearImage& clear) {
            return writeIf(isInClearedView(frame, clear.view, element), "clear");
        },
        [&](const FillBuffer& fill) {
            return writeIf(fill.range.buffer == element.resource &&
                               element.overlaps(fill.range.offset, sizeOf(frame, fill.range) / 4 * 4),
                           "fill");
        },
        [&](const WriteBuffer& write) {
            return writeIf(write.buffer == element.resource &&
                               element.overlaps(write.offset, write.bytes.size()),
                           write.byHost ? "host write" : "update");
        },
        [&](const CopyBuffer& copy) { return betweenBuffers(copy, element); },
        [&](const CopyImage& copy) { return betweenImages(frame, copy, element, "copy"); },
        [&](const ResolveImage& resolve) { return betweenImages(frame, resolve, element, "resolve"); },
        [&](const BlitImage& blit) { return betweenImages<VkImageBlit>(frame, blit, element, "blit"); },
        [&](const CopyBufferImage& copy) {
            MaybeWrite write;
            for (size_t index = copy.regions.size(); copy.to == element.resource && !write && index-- > 0;)
                write = betweenBufferAndImage(frame, copy, copy.regions[index], element);
            return write;
        },
        [](const auto&) { return MaybeWrite(); },
    };
    return std::visit(examine, frame.commands[command].action);
}

} // namespace reticle
