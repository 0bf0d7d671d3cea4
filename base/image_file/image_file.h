// Reads images from PNG, JPEG, HDR, EXR and KTX files and Shadertoy's volumes, whatever their extensions say.
#pragma once

#include "base/blob.h"
#include "base/texel/image_shape.h"

#include <string>

namespace reticle {

struct Image {
    ImageShape shape;
    Bytes bytes; // As image_shape.h orders them. A cube has six layers.
    // From a texture container, whose maker chose the order of its rows. A picture has its top row first.
    bool prepared = false;
    bool wantsLevels = true; // Whether mip levels are left to the reader.
};

// Fails with "cannot-open", or with "unsupported" for a kind of content that Reticle does not read.
Image readImage(const std::string& path);
// The same for a file's bytes. `path` is for messages.
Image decodeImage(std::span<const std::byte> bytes, const std::string& path);

// Fails with "cannot-open" for an image that is empty, or larger than a device would take.
void checkImageSize(const ImageShape& shape, const std::string& path);

} // namespace reticle
