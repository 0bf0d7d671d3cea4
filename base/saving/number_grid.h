// A picture's channels or a buffer's words as 32-bit numbers, and the file formats that hold those.
#pragma once

#include "base/texel/picture.h"

#include <string>

namespace reticle {

struct NumberGrid {
    enum class Type { Float, Signed, Unsigned };
    Type type = Type::Float;
    std::vector<size_t> shape; // Height, width and channels, or a buffer's length alone.
    std::vector<uint32_t> bits;
};

// The numbers that a shader would read: normalized formats give floats.
NumberGrid numbersOfPicture(const Picture& picture);
// A last word that is incomplete is filled with zeros.
NumberGrid numbersOfBuffer(std::span<const std::byte> bytes, VkFormat wordFormat);

std::string encodeNpy(const NumberGrid& grid);
// A picture has a header and a row for each pixel, with its x and y. A buffer has one number a line.
std::string encodeCsv(const NumberGrid& grid);

} // namespace reticle
