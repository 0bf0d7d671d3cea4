// decodeTexel and encodeTexel of format.h.
#include "base/error.h"
#include "base/texel/block_compression.h"
#include "base/texel/channel.h"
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

} // namespace

Texel decodeTexel(const FormatInfo& format, const std::byte* block, uint32_t x, uint32_t y) {
    if (format.format == VK_FORMAT_R8G8B8A8_UNORM) {
        const auto at = [&](int channel) { return unorm8ToFloat[static_cast<uint8_t>(block[channel])]; };
        return toTexel({at(0), at(1), at(2), at(3)});
    }
    if (holdsWholeWords(format))
        return decodeWholeWords(format, block);
    if (format.isCompressed())
        return decodeCompressedTexel(format, block, y * 4 + x);

    uint64_t packed = 0;
    copyBlock(&packed, block, format.blockBytes);
    if (format.format == VK_FORMAT_R16G16B16A16_SFLOAT)
        return toTexel({halfToFloat(packed), halfToFloat(packed >> 16), halfToFloat(packed >> 32),
                        halfToFloat(packed >> 48)});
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

void encodeTexel(const FormatInfo& format, const Texel& texel, std::byte* block) {
    if (format.format == VK_FORMAT_R8G8B8A8_UNORM) {
        const Color color = toColor(texel);
        for (size_t channel = 0; channel < 4; ++channel)
            block[channel] = static_cast<std::byte>(floatToUnorm(color[channel], 255));
        return;
    }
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

} // namespace reticle
