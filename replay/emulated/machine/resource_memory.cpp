#include "replay/emulated/machine/resource_memory.h"

#include "base/error.h"
#include "base/memory/room.h"
#include "frame/extents.h"

#include <algorithm>

namespace reticle::emulated {

ResourceMemory::ResourceMemory(const Frame& frame, const std::map<ResourceId, Blob>& before) : frame_(frame) {
    entries_.reserve(frame.resources.size());
    for (const Resource& resource : frame.resources)
        entries_.push_back({resource.contents});
    for (const auto& [id, contents] : before)
        entries_.at(id.index).shared = contents;
}

void ResourceMemory::makeWritable(ResourceId id) {
    Entry& stored = entries_.at(id.index);
    if (stored.own)
        return;
    const uint64_t size = frame_[id].size;
    requireRoom(size, "'" + frame_[id].label + "'");
    const auto first = stored.shared.bytes().first(std::min<uint64_t>(size, stored.shared.size()));
    Bytes copy;
    try {
        copy.reserve(size);
    } catch (const std::bad_alloc&) {
        fail("out-of-memory", "there is no room for the {} bytes of '{}'", size, frame_[id].label);
    }
    copy.assign(first.begin(), first.end());
    copy.resize(size);
    stored.own = std::move(copy);
}

std::span<std::byte> ResourceMemory::bytes(ResourceId id) {
    Entry& stored = entries_.at(id.index);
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

Texture ResourceMemory::texture(const ImageView& given) {
    const ImageView view = spelledOut(frame_, given);
    const ImageShape& shape = shapeOf(view.image);
    Texture texture{.format = &formatInfo(view.format),
                    .type = view.type,
                    .bytes = bytes(view.image).data(),
                    .layers = view.layers,
                    .samples = shape.samples,
                    .readsStencil = view.aspect == VK_IMAGE_ASPECT_STENCIL_BIT,
                    .swizzle = view.swizzle};
    const bool slicesAreLayers = shape.type == VK_IMAGE_TYPE_3D && view.type != VK_IMAGE_VIEW_TYPE_3D;
    for (uint32_t level = 0; level < (slicesAreLayers ? 1 : view.levels); ++level) {
        LevelLayout& layout = texture.levels.emplace_back(levelLayout(shape, view.baseLevel + level));
        if (slicesAreLayers) {
            layout.layerPitch = layout.slicePitch;
            layout.depth = 1;
        }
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
    Entry& stored = entries_.at(id.index);
    if (stored.own)
        stored = {Blob(std::move(*stored.own))};
    return stored.shared;
}

} // namespace reticle::emulated
