// The commands that run no shader.
#include "frame/extents.h"
#include "frame/validate/checks.h"

#include <algorithm>
#include <bit>

namespace reticle::validation {
namespace {

// A slice is a layer, or a slice of a 3D image.
struct BlockBox {
    uint64_t columns = 0;
    uint64_t rows = 0;
    uint64_t slices = 0;
};

uint64_t blocksIn(uint64_t texels, uint32_t blockSide) {
    return (texels + blockSide - 1) / blockSide;
}

LevelLayout levelOf(const ImageShape& shape, const VkImageSubresourceLayers& part) {
    expect(part.mipLevel < shape.levels && part.layerCount >= 1 &&
               fitsIn(part.baseArrayLayer, part.layerCount, shape.layers),
           "a region names a level or a layer that its image lacks");
    expect(part.aspectMask != 0 && (part.aspectMask & ~aspectsOf(shape.format)) == 0,
           "a region names an aspect that its image lacks");
    return levelLayout(shape, part.mipLevel);
}

BlockBox boxOf(const ImageShape& shape, const VkImageSubresourceLayers& part, const VkExtent3D& extent) {
    const FormatInfo& format = formatInfo(shape.format);
    expect(extent.width != 0 && extent.height != 0 && extent.depth != 0, "a region is empty");
    return {blocksIn(extent.width, format.blockWidth), blocksIn(extent.height, format.blockHeight),
            shape.type == VK_IMAGE_TYPE_3D ? extent.depth : part.layerCount};
}

void checkBox(const ImageShape& shape, const VkImageSubresourceLayers& part, const VkOffset3D& offset,
              const BlockBox& box) {
    const FormatInfo& format = formatInfo(shape.format);
    const LevelLayout level = levelOf(shape, part);
    expect(std::min({offset.x, offset.y, offset.z}) >= 0 && offset.x % format.blockWidth == 0 &&
               offset.y % format.blockHeight == 0,
           "a region starts outside its image, or inside a block");
    const bool slicesFit = shape.type == VK_IMAGE_TYPE_3D ? fitsIn(offset.z, box.slices, level.depth)
                                                          : offset.z == 0 && box.slices == part.layerCount;
    expect(slicesFit &&
               fitsIn(offset.x / format.blockWidth, box.columns, blocksIn(level.width, format.blockWidth)) &&
               fitsIn(offset.y / format.blockHeight, box.rows, blocksIn(level.height, format.blockHeight)),
           "a region reaches outside its image");
}

// VkImageCopy and VkImageResolve are alike.
void checkImageRegions(const ImageShape& from, const ImageShape& to, const auto& regions) {
    for (const auto& region : regions) {
        const BlockBox box = boxOf(from, region.srcSubresource, region.extent);
        checkBox(from, region.srcSubresource, region.srcOffset, box);
        checkBox(to, region.dstSubresource, region.dstOffset, box);
        expect(region.srcSubresource.aspectMask == region.dstSubresource.aspectMask,
               "a region's aspects differ");
        expect(region.extent.depth == 1 || region.extent.depth == box.slices,
               "a region of a flat image has depth");
    }
}

void checkBufferRegion(const Resource& buffer, const ImageShape& shape, const VkBufferImageCopy& region) {
    const FormatInfo& format = formatInfo(shape.format);
    const VkExtent3D& extent = region.imageExtent;
    const BlockBox box = boxOf(shape, region.imageSubresource, extent);
    checkBox(shape, region.imageSubresource, region.imageOffset, box);
    expect(shape.type == VK_IMAGE_TYPE_3D || extent.depth == 1, "a region of a flat image has depth");
    expect(std::has_single_bit(region.imageSubresource.aspectMask),
           "depth and stencil are copied one at a time");
    const uint64_t rowLength = region.bufferRowLength != 0 ? region.bufferRowLength : extent.width;
    const uint64_t imageHeight = region.bufferImageHeight != 0 ? region.bufferImageHeight : extent.height;
    expect(rowLength >= extent.width && imageHeight >= extent.height &&
               std::max(rowLength, imageHeight) <= 1U << 20,
           "a region's rows are too short or too long");
    const uint64_t rowsBefore = (box.slices - 1) * blocksIn(imageHeight, format.blockHeight) + box.rows - 1;
    const uint64_t blocks = rowsBefore * blocksIn(rowLength, format.blockWidth) + box.columns;
    expect(fitsIn(region.bufferOffset,
                  blocks * bufferTexelBytes(shape.format, region.imageSubresource.aspectMask), buffer.size),
           "a region reaches past the end of its buffer");
}

void checkCorners(const ImageShape& shape, const VkImageSubresourceLayers& part,
                  std::span<const VkOffset3D, 2> corners) {
    const LevelLayout level = levelOf(shape, part);
    for (const VkOffset3D& corner : corners)
        expect(std::min({corner.x, corner.y, corner.z}) >= 0 && fitsIn(corner.x, 0, level.width) &&
                   fitsIn(corner.y, 0, level.height) && fitsIn(corner.z, 0, level.depth),
               "a region reaches outside its image");
}

bool areColors(const ImageShape& from, const ImageShape& to) {
    return (aspectsOf(from.format) | aspectsOf(to.format)) == VK_IMAGE_ASPECT_COLOR_BIT;
}

} // namespace

void check(const Frame& frame, const ClearImage& clear) {
    expect(formatInfo(imageOf(frame, clear.view.image).format).blockWidth == 1,
           "a compressed image cannot be cleared");
    checkView(frame, clear.view);
}

void check(const Frame& frame, const FillBuffer& fill) {
    bufferOf(frame, fill.range.buffer);
    checkRange(frame, fill.range);
    expect(fill.range.offset % 4 == 0, "a fill must start at a multiple of 4");
}

void check(const Frame& frame, const WriteBuffer& write) {
    expect(fitsIn(write.offset, write.bytes.size(), bufferOf(frame, write.buffer).size),
           "it writes past the end of its buffer");
}

void check(const Frame& frame, const CopyBuffer& copy) {
    const Resource& from = bufferOf(frame, copy.from);
    const Resource& to = bufferOf(frame, copy.to);
    for (const VkBufferCopy& region : copy.regions)
        expect(fitsIn(region.srcOffset, region.size, from.size) &&
                   fitsIn(region.dstOffset, region.size, to.size),
               "a region reaches past the end of its buffer");
}

void check(const Frame& frame, const CopyImage& copy) {
    const ImageShape& from = imageOf(frame, copy.from);
    const ImageShape& to = imageOf(frame, copy.to);
    const bool areAlike =
        areColors(from, to) && formatInfo(from.format).blockBytes == formatInfo(to.format).blockBytes;
    expect(from.samples == to.samples && (from.format == to.format || areAlike),
           "its images differ in texel size or sample count");
    checkImageRegions(from, to, copy.regions);
}

void check(const Frame& frame, const CopyBufferImage& copy) {
    const bool isUpload = copy.to.index < frame.resources.size() && frame[copy.to].image;
    const Resource& buffer = bufferOf(frame, isUpload ? copy.from : copy.to);
    const ImageShape& shape = imageOf(frame, isUpload ? copy.to : copy.from);
    expect(shape.samples == 1, "a multisampled image cannot be copied to or from a buffer");
    for (const VkBufferImageCopy& region : copy.regions)
        checkBufferRegion(buffer, shape, region);
}

void check(const Frame& frame, const ResolveImage& resolve) {
    const ImageShape& from = imageOf(frame, resolve.from);
    const ImageShape& to = imageOf(frame, resolve.to);
    expect(from.samples > 1 && to.samples == 1 && from.format == to.format && areColors(from, to),
           "a resolve must go from several samples to one, in the same colour format");
    checkImageRegions(from, to, resolve.regions);
}

void check(const Frame& frame, const BlitImage& blit) {
    const ImageShape& from = imageOf(frame, blit.from);
    const ImageShape& to = imageOf(frame, blit.to);
    expect(from.samples == 1 && to.samples == 1 && formatInfo(to.format).blockWidth == 1,
           "a blit cannot take multisampled images or write a compressed one");
    const bool areAlike =
        areColors(from, to) && formatInfo(from.format).isInteger() == formatInfo(to.format).isInteger();
    expect(from.format == to.format || areAlike, "a blit cannot convert between these formats");
    expect(blit.filter <= VK_FILTER_LINEAR, "its filter is unknown");
    for (const VkImageBlit& region : blit.regions) {
        checkCorners(from, region.srcSubresource, region.srcOffsets);
        checkCorners(to, region.dstSubresource, region.dstOffsets);
        expect(region.srcSubresource.layerCount == region.dstSubresource.layerCount,
               "a region's layer counts differ");
    }
}

void check(const Frame& frame, const Present& present) {
    imageOf(frame, present.image);
}

} // namespace reticle::validation
