// One mip level of an image, as attachments and transfers address it. Nothing here checks bounds.
#pragma once

#include "replay/emulated/machine/resource_memory.h"

#include <algorithm>

namespace reticle::emulated {

// The right and bottom edges are outside.
struct PixelRect {
    int32_t left = 0;
    int32_t top = 0;
    int32_t right = 0;
    int32_t bottom = 0;

    bool empty() const { return left >= right || top >= bottom; }
    bool contains(int32_t x, int32_t y) const { return x >= left && x < right && y >= top && y < bottom; }
    bool operator==(const PixelRect&) const = default;
};

inline PixelRect intersection(const PixelRect& a, const PixelRect& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

// Cut to coordinates that are not negative.
PixelRect pixelRectOf(const VkRect2D& rect);

struct Surface {
    const FormatInfo* format = nullptr;
    std::byte* bytes = nullptr;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t slices = 0; // Layers, or the depth of a 3D image.
    uint32_t samples = 1;
    uint64_t rowPitch = 0;
    uint64_t slicePitch = 0;

    PixelRect rect() const { return pixelRectOf({{0, 0}, {width, height}}); }

    // When the format is compressed, x and y count blocks.
    std::byte* at(uint64_t x, uint64_t y, uint64_t slice, uint64_t sample = 0) const {
        return bytes + slice * slicePitch + y * rowPitch + (x * samples + sample) * format->blockBytes;
    }
};

// The view's first level.
Surface readableSurface(ResourceMemory& memory, const ImageView& view);
Surface writableSurface(ResourceMemory& memory, const ImageView& view);

// The bytes of a texel that hold some of its aspects.
struct AspectBytes {
    uint32_t offset = 0;
    uint32_t size = 0;
};
// 0 stands for every aspect. The size is 0 when the format has none of them.
AspectBytes aspectBytes(const FormatInfo& format, VkImageAspectFlags aspects);

} // namespace reticle::emulated
