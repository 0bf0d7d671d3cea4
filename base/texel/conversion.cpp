// decodeTexel and encodeTexel of format.h.
#include "base/error.h"
#include "base/texel/block_compression.h"
#include "base/texel/channel.h"
#include "base/texel/float4.h"
#include "base/texel/format.h"
#include "base/texel/half.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

static_assert(std::endian::native == std::endian::little, "texels are read as little-endian words");

uint32_t oneInFormat(const FormatInfo& format) {
    return format.isInteger() ? 1U : std::bit_cast<uint32_t>(1.0F);
}

NumericKind kindOfChannel(const FormatInfo& format, uint32_t channel) {
    if (format.hasStencil && channel == 1)
        return NumericKind::Uint;
    return format.kind == NumericKind::Srgb && channel == 3 ? NumericKind::Unorm : format.kind;
}

// Halves, and the 10- and 11-bit floats, which are halves with no sign and a shorter mantissa. Vulkan lets a
// device round either way. This rounds towards zero, as lavapipe does.
uint32_t truncatedToHalf(float value) {
    if (!std::isfinite(value))
        return floatToHalf(value);
    const float magnitude = std::min(std::abs(value), 65504.0F);
    const uint32_t sign = std::signbit(value) ? 0x8000U : 0;
    if (magnitude < 0x1p-14F)
        return sign | static_cast<uint32_t>(magnitude * 0x1p24F);
    return sign | (std::bit_cast<uint32_t>(magnitude) - 0x38000000U) >> 13;
}

inline uint32_t decodeChannel(NumericKind kind, uint32_t field, uint32_t bits) {
    const auto word = [](float value) { return std::bit_cast<uint32_t>(value); };
    const auto asSigned = static_cast<float>(signExtended(field, bits));
    switch (kind) {
    case NumericKind::Unorm: return word(static_cast<float>(field) / static_cast<float>(lowBits(bits)));
    case NumericKind::Snorm: return word(std::max(asSigned / static_cast<float>(lowBits(bits - 1)), -1.0F));
    case NumericKind::Uscaled: return word(static_cast<float>(field));
    case NumericKind::Sscaled: return word(asSigned);
    case NumericKind::Uint: return field;
    case NumericKind::Sint: return signExtended(field, bits);
    case NumericKind::Ufloat: return word(halfToFloat(field << (15 - bits)));
    case NumericKind::Sfloat: return bits == 16 ? word(halfToFloat(field)) : field;
    case NumericKind::Srgb: return word(srgb8ToLinear()[field]);
    }
    return 0;
}

uint32_t encodeChannel(NumericKind kind, uint32_t word, uint32_t bits) {
    const auto value = std::bit_cast<float>(word);
    const double number = std::isnan(value) ? 0 : value;
    const auto largestSigned = static_cast<int32_t>(lowBits(bits - 1));
    switch (kind) {
    case NumericKind::Unorm: return floatToUnorm(value, lowBits(bits));
    case NumericKind::Snorm: return roundToInteger(std::clamp(number, -1.0, 1.0) * largestSigned);
    case NumericKind::Uscaled: return roundToInteger(std::clamp<double>(number, 0, lowBits(bits)));
    case NumericKind::Sscaled:
        return roundToInteger(std::clamp<double>(number, -largestSigned - 1, largestSigned));
    case NumericKind::Uint: return std::min(word, lowBits(bits));
    case NumericKind::Sint: return std::clamp(static_cast<int32_t>(word), -largestSigned - 1, largestSigned);
    case NumericKind::Ufloat: return value <= 0 ? 0 : truncatedToHalf(value) >> (15 - bits);
    case NumericKind::Sfloat: return bits == 16 ? truncatedToHalf(value) : word;
    case NumericKind::Srgb: return linearToSrgb8(value);
    }
    return 0;
}

Texel decodeSharedExponent(uint32_t packed) {
    Color color{0, 0, 0, 1};
    for (uint32_t channel = 0; channel < 3; ++channel)
        color[channel] = std::ldexp(static_cast<float>((packed >> (9 * channel)) & 511U),
                                    static_cast<int>(packed >> 27) - 24);
    return toTexel(color);
}

// Vulkan's "RGB to Shared Exponent Conversion".
uint32_t encodeSharedExponent(Color color) {
    for (float& value : color)
        value = confine(value, 0.0F, 65408.0F);
    const float largest = std::max({color[0], color[1], color[2]});
    int exponent = largest > 0x1p-16F ? std::ilogb(largest) + 16 : 0;
    const auto mantissa = [&](double value) {
        return static_cast<uint32_t>(std::floor(std::ldexp(value, 24 - exponent) + 0.5));
    };
    if (mantissa(largest) == 512)
        ++exponent;
    return static_cast<uint32_t>(exponent) << 27 | mantissa(color[2]) << 18 | mantissa(color[1]) << 9 |
           mantissa(color[0]);
}

// Copies of a fixed size compile to single moves.
void copyBlock(void* to, const void* from, uint32_t size) {
    switch (size) {
    case 1: std::memcpy(to, from, 1); break;
    case 2: std::memcpy(to, from, 2); break;
    case 4: std::memcpy(to, from, 4); break;
    case 8: std::memcpy(to, from, 8); break;
    default: std::memcpy(to, from, size);
    }
}

// Any other uncompressed format fits 64 bits.
bool holdsWholeWords(const FormatInfo& format) {
    return format.bits[0] >= 32 && !format.hasStencil;
}

Texel decodeWholeWords(const FormatInfo& format, const std::byte* block) {
    const auto word = [&](size_t index, uint32_t value) {
        if (index * sizeof value < format.blockBytes)
            std::memcpy(&value, block + index * sizeof value, sizeof value);
        return value;
    };
    return {word(0, 0), word(1, 0), word(2, 0), word(3, format.bits[0] == 64 ? 0 : oneInFormat(format))};
}

[[gnu::noinline]] Texel decodeAnyTexel(const FormatInfo& format, const std::byte* block, uint32_t x,
                                       uint32_t y) {
    if (holdsWholeWords(format))
        return decodeWholeWords(format, block);
    if (format.isCompressed())
        return decodeCompressedTexel(format, block, y * 4 + x);

    uint64_t packed = 0;
    copyBlock(&packed, block, format.blockBytes);
    if (format.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32)
        return decodeSharedExponent(packed);
    const auto decoded = [&](uint32_t channel, uint32_t missing) {
        const uint32_t bits = format.bits[channel];
        return bits == 0 ? missing
                         : decodeChannel(kindOfChannel(format, channel),
                                         (packed >> format.firstBit[channel]) & lowBits(bits), bits);
    };
    return {decoded(0, 0), decoded(1, 0), decoded(2, 0), decoded(3, oneInFormat(format))};
}

[[gnu::noinline]] void encodeAnyTexel(const FormatInfo& format, const Texel& texel, std::byte* block) {
    if (holdsWholeWords(format)) {
        copyBlock(block, texel.data(), std::min<size_t>(format.blockBytes, sizeof texel));
        return;
    }
    if (format.isCompressed())
        fail("unsupported", "texels of the compressed format {} cannot be written", format.name);

    uint64_t packed = 0;
    if (format.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32) {
        packed = encodeSharedExponent(toColor(texel));
    } else {
        for (uint32_t channel = 0; channel < format.channels; ++channel)
            if (const uint32_t bits = format.bits[channel]; bits != 0)
                packed |= uint64_t{encodeChannel(kindOfChannel(format, channel), texel[channel], bits) &
                                   lowBits(bits)}
                          << format.firstBit[channel];
    }
    copyBlock(block, &packed, format.blockBytes);
}

// The commonest formats of attachments take their four channels at once.
using Half4 = uint16_t __attribute__((vector_size(8)));

// As halfToFloat.
Texel decodeHalves(const std::byte* block) {
    Half4 packed;
    std::memcpy(&packed, block, sizeof packed);
    const auto halves = __builtin_convertvector(packed, Int4);
    const Int4 shifted = (halves & 0x7fff) << 13;
    const auto finite = std::bit_cast<Int4>(std::bit_cast<Float4>(shifted) * 0x1p112F);
    return std::bit_cast<Texel>((shifted >= 0x0f800000 ? shifted | 0x7f800000 : finite) |
                                ((halves > 0x7fff) & INT32_MIN));
}

// As truncatedToHalf.
void encodeHalves(const Texel& texel, std::byte* block) {
    const auto words = std::bit_cast<Int4>(texel);
    const Int4 size = words & INT32_MAX;
    const Int4 isSubnormal = size < 0x38800000;
    const auto subnormal = __builtin_convertvector(std::bit_cast<Float4>(size & isSubnormal) * 0x1p24F, Int4);
    const Int4 largest = 0x7bff - (size >= 0x7f800000) + ((size > 0x7f800000) & 0x200);
    const Int4 code = isSubnormal ? subnormal : size < 0x47800000 ? (size - 0x38000000) >> 13 : largest;
    const auto packed = __builtin_convertvector(code | ((words < 0) & 0x8000), Half4);
    std::memcpy(block, &packed, sizeof packed);
}

// As floatToUnorm.
void encodeUnorm8(Float4 color, std::byte* block) {
    using Double4 = double __attribute__((vector_size(32)));
    using Long4 = uint64_t __attribute__((vector_size(32)));
    color = color > 0 ? color : splat(0);
    color = color < 1 ? color : splat(1);
    const auto codes = Long4(__builtin_convertvector(color, Double4) * 255 + 0x1.8p52);
    const auto packed = static_cast<uint32_t>(codes[0] | codes[1] << 8 | codes[2] << 16 | codes[3] << 24);
    std::memcpy(block, &packed, sizeof packed);
}

} // namespace

Texel decodeTexel(const FormatInfo& format, const std::byte* block, uint32_t x, uint32_t y) {
    const auto fromCodes = [&](const std::array<float, 256>& colors) {
        const auto code = [&](size_t channel) {
            return static_cast<uint8_t>(block[format.firstBit[channel] / 8]);
        };
        return toTexel({colors[code(0)], colors[code(1)], colors[code(2)], unorm8ToFloat[code(3)]});
    };
    switch (format.format) {
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_UNORM:
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
        return fromCodes(format.kind == NumericKind::Srgb ? srgb8ToLinear() : unorm8ToFloat);
    case VK_FORMAT_R16G16B16A16_SFLOAT: return decodeHalves(block);
    default: return decodeAnyTexel(format, block, x, y);
    }
}

void encodeTexel(const FormatInfo& format, const Texel& texel, std::byte* block) {
    const auto color = std::bit_cast<Float4>(texel);
    switch (format.format) {
    case VK_FORMAT_R8G8B8A8_UNORM: return encodeUnorm8(color, block);
    case VK_FORMAT_B8G8R8A8_UNORM:
        return encodeUnorm8(__builtin_shufflevector(color, color, 2, 1, 0, 3), block);
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
        for (size_t channel = 0; channel < 3; ++channel)
            block[format.firstBit[channel] / 8] = static_cast<std::byte>(linearToSrgb8(color[channel]));
        block[3] = static_cast<std::byte>(floatToUnorm(color[3], 255));
        return;
    case VK_FORMAT_R16G16B16A16_SFLOAT: return encodeHalves(texel, block);
    default: return encodeAnyTexel(format, texel, block);
    }
}

} // namespace reticle
