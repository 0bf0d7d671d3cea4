#include "base/texel/image_shape.h"

#include <algorithm>

namespace reticle {

LevelLayout levelLayout(const ImageShape& shape, uint32_t level) {
    const FormatInfo& format = formatInfo(shape.format);
    LevelLayout layout{.width = shape.width, .height = shape.height, .depth = shape.depth};
    for (uint32_t current = 0;; ++current) {
        const uint64_t columns = (uint64_t{layout.width} + format.blockWidth - 1) / format.blockWidth;
        const uint64_t rows = (uint64_t{layout.height} + format.blockHeight - 1) / format.blockHeight;
        layout.rowPitch = columns * format.blockBytes * shape.samples;
        layout.slicePitch = layout.rowPitch * rows;
        layout.layerPitch = layout.slicePitch * layout.depth;
        if (current == level)
            return layout;
        layout.offset += layout.layerPitch * shape.layers;
        for (uint32_t* extent : {&layout.width, &layout.height, &layout.depth})
            *extent = std::max(*extent / 2, 1U);
    }
}

uint64_t byteSize(const ImageShape& shape) {
    return levelLayout(shape, shape.levels).offset;
}

} // namespace reticle
