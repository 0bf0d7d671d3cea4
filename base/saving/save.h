// Saves pictures and buffers in the format that the file's extension names. A file is replaced whole or not
// at all. Failures have the code "cannot-write", or "bad-extension" when the format cannot hold the data.
#pragma once

#include "base/texel/picture.h"

#include <string>

namespace reticle {

// These fail as the saving would for a wrong name or a folder that takes no files, so that a caller can
// find out before long work.
void checkWritable(const std::string& path);
void checkPictureFile(const std::string& path);
void checkBufferFile(const std::string& path);

// As .png, .exr, .npy, .csv or .raw.
void savePicture(const std::string& path, const Picture& picture);
// As .npy, .csv or .raw. The first two read each 32-bit word as R32_SFLOAT, R32_SINT or R32_UINT.
void saveBuffer(const std::string& path, std::span<const std::byte> bytes, VkFormat wordFormat);

} // namespace reticle
