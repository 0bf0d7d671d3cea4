#include "replay/emulated/machine/resource_memory.h"

#include "base/error.h"

#include <algorithm>

namespace reticle {
namespace {

// A view may see each compressed block as one texel, or the slices of a 3D image as layers.
LevelLayout layoutInView(const ImageShape& shape, uint32_t level, const Texture& view) {
    LevelLayout layout = levelLayout(shape, level);
    const FormatInfo& stored = formatInfo(shape.format);
    if (stored.isCompressed() && !view.format->isCompressed()) {
        layout.width = (layout.width + stored.blockWidth - 1) / stored.blockWidth;
        layout.height = (layout.height + stored.blockHeight - 1) / stored.blockHeight;
    }
    if (shape.type == VK_IMAGE_TYPE_3D && view.type != VK_IMAGE_VIEW_TYPE_3D) {
        layout.layerPitch = layout.slicePitch;
        layout.depth = 1;
    }
    return layout;
}

} // namespace

ResourceMemory::ResourceMemory(const Frame& frame, const std::map<ResourceId, Blob>& before) : frame_(frame) {
    entries_.reserve(frame.resources.size());
    for (const Resource& resource : frame.resources)
        entries_.push_back({resource.contents});
    for (const auto& [id, contents] : before)
        entry(id).shared = contents;
}

ResourceMemory::Entry& ResourceMemory::entry(ResourceId id) {
    if (id.index >= entries_.size())
        fail("invalid-frame", "a command uses a resource that the frame does not have");
    return entries_[id.index];
}

void ResourceMemory::makeWritable(ResourceId id) {
    Entry& stored = entry(id);
    if (stored.own)
        return;
    const uint64_t size = frame_[id].size;
    const auto first = stored.shared.bytes().first(std::min<uint64_t>(size, stored.shared.size()));
    Bytes copy;
    copy.reserve(size);
    copy.assign(first.begin(), first.end());
    copy.resize(size);
    stored.own = std::move(copy);
}

std::span<std::byte> ResourceMemory::bytes(ResourceId id) {
    Entry& stored = entry(id);
    if (stored.shared.size() != frame_[id].size)
        makeWritable(id);
    if (stored.own)
        return *stored.own;
    const std::span<const std::byte> shared = stored.shared.bytes();
    return {const_cast<std::byte*>(shared.data()), shared.size()};
}

std::span<std::byte> ResourceMemory::bytes(const BufferRange& range) {
    if (!range.buffer)
        return {};
    const std::span<std::byte> whole = bytes(range.buffer);
    const std::span<std::byte> rest = whole.subspan(std::min<uint64_t>(range.offset, whole.size()));
    return rest.first(std::min<uint64_t>(range.size, rest.size()));
}

const ImageShape& ResourceMemory::shapeOf(ResourceId id) const {
    if (id.index >= entries_.size() || !frame_[id].image)
        fail("invalid-frame", "a command needs an image where it has none");
    const Resource& resource = frame_[id];
    const ImageShape& shape = *resource.image;
    if (shape.width == 0 || shape.height == 0 || shape.depth == 0 || shape.samples == 0 ||
        shape.levels > 32 || resource.size < byteSize(shape))
        fail("invalid-frame", "the size of the image '{}' does not match its shape", resource.label);
    return shape;
}

Texture ResourceMemory::texture(const ImageView& view) {
    const ImageShape& shape = shapeOf(view.image);
    const FormatInfo& stored = formatInfo(shape.format);
    const bool keepsFormat = view.format == VK_FORMAT_UNDEFINED || stored.hasDepth || stored.hasStencil;
    Texture texture{.format = keepsFormat ? &stored : &formatInfo(view.format),
                    .type = view.type,
                    .bytes = bytes(view.image).data(),
                    .samples = shape.samples,
                    .readsStencil = stored.hasStencil && view.aspect == VK_IMAGE_ASPECT_STENCIL_BIT,
                    .swizzle = view.swizzle};

    const bool slicesAreLayers = shape.type == VK_IMAGE_TYPE_3D && view.type != VK_IMAGE_VIEW_TYPE_3D;
    const uint32_t levels =
        view.baseLevel < shape.levels ? std::min(view.levels, shape.levels - view.baseLevel) : 0;
    const uint32_t layers =
        slicesAreLayers && levels > 0 ? levelLayout(shape, view.baseLevel).depth : shape.layers;
    if (levels == 0 || view.baseLayer >= layers || view.layers == 0 ||
        texture.format->blockBytes != stored.blockBytes)
        fail("invalid-frame", "a view does not fit the levels, layers or format of the image '{}'",
             frame_[view.image].label);
    texture.layers = std::min(view.layers, layers - view.baseLayer);
    for (uint32_t level = 0; level < (slicesAreLayers ? 1 : levels); ++level) {
        LevelLayout& layout =
            texture.levels.emplace_back(layoutInView(shape, view.baseLevel + level, texture));
        layout.offset += view.baseLayer * layout.layerPitch;
    }
    return texture;
}

Texture ResourceMemory::texelBuffer(const BufferRange& range) {
    const FormatInfo& format = formatInfo(range.format);
    const std::span<std::byte> texels = bytes(range);
    const auto width =
        static_cast<uint32_t>(std::min<uint64_t>(texels.size() / format.blockBytes, INT32_MAX));
    return {.format = &format,
            .type = VK_IMAGE_VIEW_TYPE_1D,
            .bytes = texels.data(),
            .levels = {{.width = width, .height = 1, .depth = 1}}};
}

Blob ResourceMemory::take(ResourceId id) {
    bytes(id);
    Entry& stored = entry(id);
    if (stored.own)
        stored = {Blob(std::move(*stored.own))};
    return stored.shared;
}

} // namespace reticle
