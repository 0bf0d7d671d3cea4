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

NumericKind kindOfChannel(const FormatInfo& format, uint32_t channel) {
    if (format.hasStencil && channel == 1)
        return NumericKind::Uint;
    return format.kind == NumericKind::Srgb && channel == 3 ? NumericKind::Unorm : format.kind;
}

// The 10- and 11-bit floats are halves with no sign and a shorter mantissa.
uint32_t floatToSmallFloat(float value, uint32_t bits) {
    const uint32_t mantissaBits = bits - 5;
    const uint32_t infinity = 31U << mantissaBits;
    if (std::isnan(value))
        return infinity | 1U;
    if (value <= 0)
        return 0;
    if (std::isinf(value))
        return infinity;
    const int exponent = std::max(std::ilogb(value), -14);
    const int64_t mantissa = roundToInteger(std::ldexp(value, static_cast<int>(mantissaBits) - exponent));
    return std::min<int64_t>(((exponent + 14) << mantissaBits) + mantissa, infinity - 1);
}

uint32_t decodeChannel(NumericKind kind, uint32_t field, uint32_t bits) {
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
    case NumericKind::Ufloat: return floatToSmallFloat(value, bits);
    case NumericKind::Sfloat: return bits == 16 ? floatToHalf(value) : word;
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

// No channel of 32 bits or fewer straddles two words.
Texel wordsOfBlock(const FormatInfo& format, const std::byte* block) {
    Texel words{};
    if (format.blockBytes == 4)
        std::memcpy(words.data(), block, 4);
    else
        std::memcpy(words.data(), block, std::min<size_t>(format.blockBytes, sizeof words));
    return words;
}

} // namespace

Texel decodeTexel(const FormatInfo& format, const std::byte* block, uint32_t x, uint32_t y) {
    if (format.format == VK_FORMAT_R8G8B8A8_UNORM) {
        const auto at = [&](int channel) { return unorm8ToFloat[static_cast<uint8_t>(block[channel])]; };
        return toTexel({at(0), at(1), at(2), at(3)});
    }
    if (format.bits[3] == 32) {
        Texel texel;
        std::memcpy(texel.data(), block, sizeof texel);
        return texel;
    }
    if (format.isCompressed())
        return decodeCompressedTexel(format, block, y * 4 + x);

    const Texel words = wordsOfBlock(format, block);
    if (format.bits[0] == 64)
        return words;
    if (format.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32)
        return decodeSharedExponent(words[0]);
    Texel texel{0, 0, 0, format.isInteger() ? 1U : std::bit_cast<uint32_t>(1.0F)};
    for (uint32_t channel = 0; channel < format.channels; ++channel) {
        const uint32_t first = format.firstBit[channel];
        if (const uint32_t bits = format.bits[channel]; bits != 0)
            texel[channel] = decodeChannel(kindOfChannel(format, channel),
                                           (words[first / 32] >> (first % 32)) & lowBits(bits), bits);
    }
    return texel;
}

void encodeTexel(const FormatInfo& format, const Texel& texel, std::byte* block) {
    if (format.format == VK_FORMAT_R8G8B8A8_UNORM) {
        const Color color = toColor(texel);
        for (size_t channel = 0; channel < 4; ++channel)
            block[channel] = static_cast<std::byte>(floatToUnorm(color[channel], 255));
        return;
    }
    if (format.bits[3] == 32) {
        std::memcpy(block, texel.data(), sizeof texel);
        return;
    }
    if (format.isCompressed())
        fail("unsupported", "texels of the compressed format {} cannot be written", format.name);

    Texel words{};
    if (format.bits[0] == 64) {
        words = texel;
    } else if (format.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32) {
        words[0] = encodeSharedExponent(toColor(texel));
    } else {
        for (uint32_t channel = 0; channel < format.channels; ++channel) {
            const uint32_t first = format.firstBit[channel];
            if (const uint32_t bits = format.bits[channel]; bits != 0)
                words[first / 32] |=
                    (encodeChannel(kindOfChannel(format, channel), texel[channel], bits) & lowBits(bits))
                    << (first % 32);
        }
    }
    std::memcpy(block, words.data(), std::min<size_t>(format.blockBytes, sizeof words));
}

} // namespace reticle
