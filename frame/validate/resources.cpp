#include "base/memory/room.h"
#include "frame/extents.h"
#include "frame/validate/checks.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle::validation {
namespace {

void checkShape(const ImageShape& shape) {
    const FormatInfo& format = formatInfo(shape.format);
    expect(shape.type <= VK_IMAGE_TYPE_3D, "its image type is unknown");
    for (const uint32_t extent : {shape.width, shape.height, shape.depth, shape.layers})
        if (extent == 0 || extent > limits::texelsAcross)
            fail(extent == 0 ? "invalid-frame" : "too-large",
                 "an image's sides and layers must be from 1 to {}, not {}", limits::texelsAcross, extent);
    expect(shape.type == VK_IMAGE_TYPE_3D ? shape.layers == 1 : shape.depth == 1,
           "only a 3D image has depth, and it has no layers");
    expect(shape.type != VK_IMAGE_TYPE_1D || shape.height == 1, "a 1D image has a height of 1");
    const uint32_t mostLevels = std::bit_width(std::max({shape.width, shape.height, shape.depth}));
    expect(shape.levels >= 1 && shape.levels <= mostLevels, "it cannot have that many mip levels");
    expect(std::has_single_bit(shape.samples) && shape.samples <= 64,
           "its sample count is not a power of two up to 64");
    expect(shape.samples == 1 ||
               (shape.type == VK_IMAGE_TYPE_2D && shape.levels == 1 && format.blockWidth == 1),
           "a multisampled image must be 2D and uncompressed, with one mip level");
}

bool suitsViewType(const ImageShape& shape, const ImageView& view) {
    const bool canBeCube = shape.type == VK_IMAGE_TYPE_2D && shape.width == shape.height &&
                           shape.samples == 1 && view.layers >= 6;
    switch (view.type) {
    case VK_IMAGE_VIEW_TYPE_1D:
    case VK_IMAGE_VIEW_TYPE_1D_ARRAY: return shape.type == VK_IMAGE_TYPE_1D;
    case VK_IMAGE_VIEW_TYPE_2D:
    case VK_IMAGE_VIEW_TYPE_2D_ARRAY:
        return true; // The default, which clears and attachments leave as it is.
    case VK_IMAGE_VIEW_TYPE_3D: return shape.type == VK_IMAGE_TYPE_3D;
    case VK_IMAGE_VIEW_TYPE_CUBE: return canBeCube;
    case VK_IMAGE_VIEW_TYPE_CUBE_ARRAY: return canBeCube && view.layers % 6 == 0;
    default: return false;
    }
}

} // namespace

const Resource& bufferOf(const Frame& frame, ResourceId id) {
    expect(id.index < frame.resources.size() && !frame[id].image, "it names a buffer that does not exist");
    return frame[id];
}

const ImageShape& imageOf(const Frame& frame, ResourceId id) {
    expect(id.index < frame.resources.size() && frame[id].image, "it names an image that does not exist");
    return frame[id].image.value();
}

void checkResource(const Resource& resource) {
    if (resource.image) {
        checkShape(*resource.image);
        expect(resource.size == byteSize(*resource.image), "its size is not that of its shape");
    }
    if (resource.size > limits::resourceBytes)
        fail("too-large", "it takes {}; the most is {}", spelledBytes(resource.size),
             spelledBytes(limits::resourceBytes));
    expect(resource.contents.size() <= resource.size, "its contents are larger than it is");
    expect(fitsIn(resource.deviceAddress, resource.size, UINT64_MAX), "it ends past the last address");
}

void checkRange(const Frame& frame, const BufferRange& range) {
    if (range.buffer)
        expect(fitsIn(range.offset, range.size == VK_WHOLE_SIZE ? 0 : range.size,
                      bufferOf(frame, range.buffer).size),
               "a range reaches past the end of its buffer");
}

void checkView(const Frame& frame, const ImageView& view) {
    if (!view.image)
        return;
    const ImageShape& shape = imageOf(frame, view.image);
    expect(view.baseLevel < shape.levels, "a view starts past its image's last mip level");
    const ImageView whole = spelledOut(frame, view);
    ImageView all = view;
    all.baseLayer = 0;
    all.layers = VK_REMAINING_ARRAY_LAYERS;
    expect(whole.levels >= 1 && fitsIn(whole.baseLevel, whole.levels, shape.levels),
           "a view reaches past its image's mip levels");
    expect(whole.layers >= 1 && fitsIn(whole.baseLayer, whole.layers, spelledOut(frame, all).layers),
           "a view reaches past its image's layers");
    expect(suitsViewType(shape, whole), "a view's type does not suit its image");

    const FormatInfo& seen = formatInfo(whole.format);
    const FormatInfo& stored = formatInfo(shape.format);
    const bool areColors = (aspectsOf(whole.format) | aspectsOf(shape.format)) == VK_IMAGE_ASPECT_COLOR_BIT;
    expect(whole.format == shape.format ||
               (areColors && seen.blockBytes == stored.blockBytes && seen.blockWidth == stored.blockWidth),
           "a view's format does not suit its image");
    expect((view.aspect & ~aspectsOf(shape.format)) == 0, "a view names an aspect that its image lacks");
    expect(std::max({view.swizzle.r, view.swizzle.g, view.swizzle.b, view.swizzle.a}) <=
               VK_COMPONENT_SWIZZLE_A,
           "a view's swizzle is unknown");
}

void checkSampler(const Sampler& sampler) {
    expect(std::max(sampler.magFilter, sampler.minFilter) <= VK_FILTER_LINEAR &&
               sampler.mipmapMode <= VK_SAMPLER_MIPMAP_MODE_LINEAR,
           "a sampler's filter is unknown");
    expect(std::ranges::max(sampler.address) <= VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE,
           "a sampler's address mode is unknown");
    expect(sampler.compare.value_or(VK_COMPARE_OP_NEVER) <= VK_COMPARE_OP_ALWAYS,
           "a sampler's comparison is unknown");
    expect(sampler.border <= VK_BORDER_COLOR_INT_OPAQUE_WHITE, "a sampler's border colour is unknown");
    expect(sampler.minLod <= sampler.maxLod && std::isfinite(sampler.lodBias) &&
               std::isfinite(sampler.maxAnisotropy),
           "a sampler's levels of detail are out of order or not numbers");
}

} // namespace reticle::validation
