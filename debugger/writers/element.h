// Some bytes of a resource, such as a buffer's element or a texel, and where a running shader finds them.
#pragma once

#include "frame/frame.h"
#include "frame/shader_work.h"
#include "interpreter/ops/kernels.h"

namespace reticle {

struct StoredElement {
    ResourceId resource;
    uint64_t offset = 0;
    uint64_t size = 0;

    bool overlaps(uint64_t start, uint64_t bytes) const {
        return start < offset + size && (offset < start || offset - start < bytes);
    }
    bool operator==(const StoredElement&) const = default;
};

// In the image's own rows. Of a compressed block, its first texel.
struct TexelAddress {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t slice = 0; // A layer, or the depth in a 3D image.
    uint32_t level = 0;
    uint32_t sample = 0;
};

TexelAddress texelAddressOf(const Frame& frame, const StoredElement& element);
// Absent outside the image.
std::optional<StoredElement> elementOfTexel(const Frame& frame, ResourceId image, const TexelAddress& texel);

// Where the resources of one shader lie while it runs.
class BoundResources {
public:
    BoundResources(const Frame& frame, const ShaderInputs& inputs, const ShaderInterface& shader,
                   const Bindings& bindings);

    // Null when the shader cannot reach the resource.
    const std::byte* bytesOf(const StoredElement& element) const;
    std::optional<StoredElement> elementAt(const std::byte* bytes, uint64_t size) const;

private:
    struct Extent {
        const std::byte* start = nullptr;
        uint64_t size = 0;
    };
    std::map<ResourceId, Extent> extents_;
};

// What a load, a store or an atomic operation reaches in one lane. Empty when out of bounds.
std::span<std::byte> bytesReachedBy(const Op& op, const Lanes& lanes, uint32_t lane);

} // namespace reticle
