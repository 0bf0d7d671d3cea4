#include "base/saving/number_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

NumberGrid::Type numberTypeOf(VkFormat format) {
    switch (formatInfo(format).kind) {
    case NumericKind::Sint: return NumberGrid::Type::Signed;
    case NumericKind::Uint: return NumberGrid::Type::Unsigned;
    default: return NumberGrid::Type::Float;
    }
}

uint32_t bitsOfNumber(double number, NumberGrid::Type type) {
    if (type == NumberGrid::Type::Float)
        return std::bit_cast<uint32_t>(static_cast<float>(number));
    return static_cast<uint32_t>(static_cast<int64_t>(number));
}

std::string spellNumber(uint32_t bits, NumberGrid::Type type) {
    switch (type) {
    case NumberGrid::Type::Float: return fmt::to_string(std::bit_cast<float>(bits));
    case NumberGrid::Type::Signed: return fmt::to_string(std::bit_cast<int32_t>(bits));
    default: return fmt::to_string(bits);
    }
}

const char* npyTypeName(NumberGrid::Type type) {
    switch (type) {
    case NumberGrid::Type::Float: return "<f4";
    case NumberGrid::Type::Signed: return "<i4";
    default: return "<u4";
    }
}

} // namespace

NumberGrid numbersOfPicture(const Picture& picture) {
    const size_t channels = formatInfo(picture.format).channels;
    NumberGrid grid{numberTypeOf(picture.format), {picture.height, picture.width, channels}};
    grid.bits.reserve(channels * picture.width * picture.height);
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            const std::array<double, 4> pixel = pixelAt(picture, x, y);
            for (size_t channel = 0; channel < channels; ++channel)
                grid.bits.push_back(bitsOfNumber(pixel[channel], grid.type));
        }
    }
    return grid;
}

NumberGrid numbersOfBuffer(std::span<const std::byte> bytes, VkFormat wordFormat) {
    const size_t words = (bytes.size() + 3) / 4;
    NumberGrid grid{numberTypeOf(wordFormat), {words}, std::vector<uint32_t>(words)};
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(grid.bits)).begin());
    return grid;
}

std::string encodeNpy(const NumberGrid& grid) {
    static_assert(std::endian::native == std::endian::little);
    std::string file("\x93NUMPY\x01\x00", 8);
    std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", npyTypeName(grid.type),
                    fmt::join(grid.shape, ", "), grid.shape.size() == 1 ? "," : "");
    // The data starts at a multiple of 64 bytes, after the header's 16-bit length and its last newline.
    header.append(63 - (file.size() + 2 + header.size()) % 64, ' ');
    header += '\n';
    file += static_cast<char>(header.size() & 0xff);
    file += static_cast<char>(header.size() >> 8);
    file += header;
    file.append(reinterpret_cast<const char*>(grid.bits.data()), grid.bits.size() * sizeof(uint32_t));
    return file;
}

std::string encodeCsv(const NumberGrid& grid) {
    std::string text;
    if (grid.shape.size() == 1) {
        for (const uint32_t bits : grid.bits)
            text += spellNumber(bits, grid.type) + '\n';
        return text;
    }
    const size_t width = grid.shape[1];
    const size_t channels = grid.shape[2];
    text = fmt::format("x,y,{}\n", fmt::join(std::string_view("rgba", channels), ","));
    for (size_t pixel = 0; pixel < grid.shape[0] * width; ++pixel) {
        text += fmt::format("{},{}", pixel % width, pixel / width);
        for (size_t channel = 0; channel < channels; ++channel)
            text += ',' + spellNumber(grid.bits[pixel * channels + channel], grid.type);
        text += '\n';
    }
    return text;
}

} // namespace reticle
