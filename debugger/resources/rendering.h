// A resource's bytes as a user sees them.
#pragma once

#include "debugger/resources/usage.h"
#include "debugger/results.h"

namespace reticle {

// Fails with "out-of-bounds" for a part that the image lacks.
Picture pictureOf(const Resource& resource, const Blob& contents, const ImagePart& part = {});

// Of a buffer, `layout` gives the type of its words.
Rendering renderingOf(const Resource& resource, const Blob& contents,
                      const std::optional<BufferLayout>& layout, const ImagePart& part = {});

// Between a row of the picture as it is seen and the image's own, in either direction.
inline uint32_t flippedRow(const Resource& resource, uint32_t height, uint32_t y) {
    return resource.bottomUp ? height - 1 - y : y;
}

} // namespace reticle
