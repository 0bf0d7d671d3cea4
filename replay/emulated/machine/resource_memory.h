// The bytes of a frame's resources during one run. A resource is copied when it is first written, and
// spans that were taken before then still show its old bytes.
#pragma once

#include "frame/frame.h"
#include "interpreter/texture/texture.h"

#include <cstring>

namespace reticle::emulated {

class ResourceMemory {
public:
    // A resource that `before` lacks starts with its first contents.
    explicit ResourceMemory(const Frame& frame, const std::map<ResourceId, Blob>& before = {});

    void makeWritable(ResourceId id);

    // These may be written through only after makeWritable.
    std::span<std::byte> bytes(ResourceId id);
    // Cut at the buffer's end. Empty when the range has no buffer.
    std::span<std::byte> bytes(const BufferRange& range);

    Texture texture(const ImageView& view);
    Texture texelBuffer(const BufferRange& range);

    const ImageShape& shapeOf(ResourceId id) const { return frame_[id].image.value(); }

    // Hands over the whole resource. Spans of it stay valid while the blob lives.
    Blob take(ResourceId id);
    void replace(ResourceId id, Blob contents) { entries_.at(id.index) = {std::move(contents)}; }

private:
    struct Entry {
        Blob shared;
        std::optional<Bytes> own;
    };

    const Frame& frame_;
    std::vector<Entry> entries_;
};

// The value at `offset`, or zero if any of it lies past the end.
template <class Value>
Value valueAt(std::span<const std::byte> bytes, uint64_t offset) {
    Value value{};
    if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
        std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

} // namespace reticle::emulated
