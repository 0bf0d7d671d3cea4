// The buffers and images of a frame, and the views through which commands use them.
#pragma once

#include "base/blob.h"
#include "base/handle.h"
#include "base/texel/image_shape.h"

#include <optional>
#include <string>

namespace reticle {

// Where an application had bound a resource. Resources whose ranges overlap alias each other.
struct MemoryRange {
    uint32_t allocation = 0;
    uint64_t offset = 0;
    uint64_t size = 0;
};

struct Resource {
    std::string label;
    uint64_t size = 0;               // In bytes. For an image, byteSize(*image).
    std::optional<ImageShape> image; // Absent for a buffer.
    Blob contents;                   // Before the first command. Bytes past its end are zero.
    uint64_t deviceAddress = 0;      // Where shaders find it by address, or 0.

    // Row 0 is the bottom row of the picture as it is seen. OpenGL shaders then run unchanged, with
    // their own gl_FragCoord and sign of dFdy. Replay ignores this; only what users see is flipped.
    bool bottomUp = false;
    bool opaque = false; // Alpha counts as 1 on screen and in a PNG.

    std::optional<MemoryRange> memory;
};
using ResourceId = Handle<Resource>;

struct BufferRange {
    ResourceId buffer;
    uint64_t offset = 0;
    uint64_t size = VK_WHOLE_SIZE;
    VkFormat format = VK_FORMAT_UNDEFINED; // Of a texel buffer.
};

struct ImageView {
    ResourceId image;
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    VkFormat format = VK_FORMAT_UNDEFINED; // Undefined means the image's own.
    VkImageAspectFlags aspect = 0;         // 0 means colour or depth when read, and all when attached.
    uint32_t baseLevel = 0;
    uint32_t levels = VK_REMAINING_MIP_LEVELS;
    uint32_t baseLayer = 0;
    uint32_t layers = VK_REMAINING_ARRAY_LAYERS;
    VkComponentMapping swizzle{};
};

} // namespace reticle
