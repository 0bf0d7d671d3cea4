#include "base/texel/picture.h"

#include "base/error.h"
#include "base/texel/channel.h"

#include <cstring>

namespace reticle {
namespace {

const std::byte* pixelsOf(const Picture& picture, const FormatInfo& format) {
    if (picture.bytes.size() < uint64_t{picture.width} * picture.height * format.blockBytes)
        fail("corrupt", "{} bytes are too few for a {}x{} picture in {}", picture.bytes.size(), picture.width,
             picture.height, format.name);
    return picture.bytes.bytes().data();
}

template <class Float, class Signed, class Unsigned>
double numberOfKind(NumericKind kind, Unsigned bits) {
    if (kind == NumericKind::Uint)
        return static_cast<double>(bits);
    return kind == NumericKind::Sint ? static_cast<double>(static_cast<Signed>(bits))
                                     : double{std::bit_cast<Float>(bits)};
}

std::array<double, 4> numbersOfTexel(const FormatInfo& format, const std::byte* bytes) {
    std::array<double, 4> numbers{0, 0, 0, 1};
    if (format.bits[0] == 64) {
        for (size_t channel = 0; channel < format.channels; ++channel) {
            uint64_t bits = 0;
            std::memcpy(&bits, bytes + channel * sizeof bits, sizeof bits);
            numbers[channel] = numberOfKind<double, int64_t>(format.kind, bits);
        }
        return numbers;
    }
    const Texel texel = decodeTexel(format, bytes);
    for (size_t channel = 0; channel < 4; ++channel)
        numbers[channel] = numberOfKind<float, int32_t>(format.kind, texel[channel]);
    if (format.hasStencil)
        numbers[1] = texel[1];
    return numbers;
}

void floatsToUnorm8(const std::byte* floats, Bytes& bytes) {
    std::byte* out = bytes.data();
    for (size_t pixel = 0, count = bytes.size() / 4; pixel < count; ++pixel) {
        Color color;
        std::memcpy(color.data(), floats + pixel * sizeof color, sizeof color);
        for (size_t channel = 0; channel < 4; ++channel)
            out[pixel * 4 + channel] = static_cast<std::byte>(floatToUnorm(color[channel], 255));
    }
}

} // namespace

std::array<double, 4> pixelAt(const Picture& picture, uint32_t x, uint32_t y) {
    if (x >= picture.width || y >= picture.height)
        fail("out-of-range", "pixel {},{} is outside the {}x{} picture", x, y, picture.width, picture.height);
    const FormatInfo& format = formatInfo(picture.format);
    return numbersOfTexel(format,
                          pixelsOf(picture, format) + (size_t{y} * picture.width + x) * format.blockBytes);
}

Bytes toRgba8(const Picture& picture) {
    FormatInfo format = formatInfo(picture.format);
    // The stored codes of an sRGB image are what a screen wants.
    if (format.kind == NumericKind::Srgb)
        format.kind = NumericKind::Unorm;
    const std::byte* pixels = pixelsOf(picture, format);
    const size_t count = size_t{picture.width} * picture.height;

    Bytes rgba(count * 4);
    if (format.format == VK_FORMAT_R8G8B8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_SRGB) {
        rgba.assign(pixels, pixels + count * 4);
    } else if (format.format == VK_FORMAT_R32G32B32A32_SFLOAT) {
        floatsToUnorm8(pixels, rgba);
    } else {
        for (size_t pixel = 0; pixel < count; ++pixel) {
            const auto numbers = numbersOfTexel(format, pixels + pixel * format.blockBytes);
            for (size_t channel = 0; channel < 4; ++channel)
                rgba[pixel * 4 + channel] =
                    static_cast<std::byte>(roundToInteger(confine(numbers[channel], 0.0, 1.0) * 255));
        }
    }
    if (picture.opaque)
        for (size_t pixel = 0; pixel < count; ++pixel)
            rgba[pixel * 4 + 3] = std::byte{255};
    return rgba;
}

} // namespace reticle
