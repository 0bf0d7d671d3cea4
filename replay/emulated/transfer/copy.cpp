#include "replay/emulated/transfer/copy.h"

#include "replay/emulated/transfer/region.h"

namespace reticle::emulated {
namespace {

// One side of a copy: the wanted bytes of each block.
struct CopySide {
    Surface surface;
    AspectBytes part;
};

void copyBlocks(const CopySide& from, const CopySide& to) {
    const Surface& source = from.surface;
    const Surface& target = to.surface;

    const uint32_t sourceStep = source.format->blockBytes;
    const uint32_t targetStep = target.format->blockBytes;
    const uint64_t blocks = uint64_t{source.width} * source.samples;
    for (uint32_t slice = 0; slice < source.slices; ++slice) {
        for (uint32_t y = 0; y < source.height; ++y) {
            const std::byte* in = source.at(0, y, slice) + from.part.offset;
            std::byte* out = target.at(0, y, slice) + to.part.offset;
            if (from.part.size == sourceStep && sourceStep == targetStep)
                std::memmove(out, in, blocks * sourceStep);
            else
                for (uint64_t block = 0; block < blocks; ++block)
                    std::memmove(out + block * targetStep, in + block * sourceStep, from.part.size);
        }
    }
}

// A buffer holds one aspect of a depth and stencil format, tightly packed.
const FormatInfo& formatInBuffer(const FormatInfo& format, VkImageAspectFlags aspect) {
    if (!format.hasDepth || !format.hasStencil)
        return format;
    if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT)
        return formatInfo(VK_FORMAT_S8_UINT);
    return formatInfo(format.bits[0] == 16 ? VK_FORMAT_D16_UNORM : VK_FORMAT_D32_SFLOAT);
}

CopySide sideInBuffer(ResourceMemory& memory, ResourceId buffer, const VkBufferImageCopy& region,
                      const CopySide& image) {
    const VkExtent3D pitch =
        extentInBlocks(image.surface,
                       {std::max(region.bufferRowLength, region.imageExtent.width),
                        std::max(region.bufferImageHeight, region.imageExtent.height), 1},
                       false);
    Surface surface = image.surface;
    surface.format = &formatInBuffer(*image.surface.format, region.imageSubresource.aspectMask);

    surface.rowPitch = uint64_t{pitch.width} * surface.format->blockBytes;

    surface.slicePitch = surface.rowPitch * pitch.height;
    surface.bytes = memory.bytes(buffer).data() + region.bufferOffset;
    return {surface, {0, image.part.size}};
}

} // namespace

void fillBuffer(ResourceMemory& memory, const FillBuffer& fill) {
    memory.makeWritable(fill.range.buffer);
    const std::span<std::byte> bytes = memory.bytes(fill.range);
    for (size_t at = 0; at + sizeof fill.word <= bytes.size(); at += sizeof fill.word)
        std::memcpy(&bytes[at], &fill.word, sizeof fill.word);
}

void writeBuffer(ResourceMemory& memory, const WriteBuffer& write) {
    memory.makeWritable(write.buffer);
    std::ranges::copy(write.bytes.bytes(), memory.bytes(write.buffer).data() + write.offset);
}

void copyBuffer(ResourceMemory& memory, const CopyBuffer& copy) {
    memory.makeWritable(copy.to);
    for (const VkBufferCopy& region : copy.regions)
        if (region.size != 0)
            std::memmove(&memory.bytes(copy.to)[region.dstOffset], &memory.bytes(copy.from)[region.srcOffset],
                         region.size);
}

void copyImage(ResourceMemory& memory, const CopyImage& copy) {
    for (const VkImageCopy& region : copy.regions) {
        const Surface to = writableSurface(memory, viewOfLayers(memory, copy.to, region.dstSubresource));
        const ImageView source = viewOfLayers(memory, copy.from, region.srcSubresource);
        const Surface from = readableSurface(memory, source);
        const VkExtent3D blocks = extentInBlocks(from, region.extent, source.type != VK_IMAGE_VIEW_TYPE_3D);
        copyBlocks({partOfSurface(from, region.srcOffset, blocks), aspectBytes(*from.format, source.aspect)},
                   {partOfSurface(to, region.dstOffset, blocks),
                    aspectBytes(*to.format, region.dstSubresource.aspectMask)});
    }
}

void copyBufferImage(ResourceMemory& memory, const CopyBufferImage& copy, bool toImage) {
    memory.makeWritable(copy.to);
    for (const VkBufferImageCopy& region : copy.regions) {
        const ImageView view = viewOfLayers(memory, toImage ? copy.to : copy.from, region.imageSubresource);
        const Surface whole = readableSurface(memory, view);
        const VkExtent3D blocks =
            extentInBlocks(whole, region.imageExtent, view.type != VK_IMAGE_VIEW_TYPE_3D);

        const CopySide image{partOfSurface(whole, region.imageOffset, blocks),
                             aspectBytes(*whole.format, view.aspect)};
        const CopySide buffer = sideInBuffer(memory, toImage ? copy.from : copy.to, region, image);
        copyBlocks(toImage ? buffer : image, toImage ? image : buffer);
    }
}

} // namespace reticle::emulated
