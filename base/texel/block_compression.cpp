#include "base/texel/block_compression.h"

#include "base/texel/bptc.h"
#include "base/texel/channel.h"

#include <algorithm>

namespace reticle {
namespace {

using Codes = std::array<uint8_t, 4>;

// The 8 bytes of BC1 that start at bit `first`. Only BC1 itself has the mode with a transparent texel.
Codes decodeColorBlock(const BlockBits& block, uint32_t first, uint32_t texel) {
    const uint32_t from = block.at(first, 16);
    const uint32_t to = block.at(first + 16, 16);
    const uint32_t index = block.at(first + 32 + 2 * texel, 2);
    const uint32_t steps = from > to || first != 0 ? 3 : 2;
    if (index > steps)
        return {};
    const uint32_t step = index == 0 ? 0 : index == 1 ? steps : index - 1;
    const auto channel = [&](uint32_t shift, uint32_t bits) {
        const auto widened = [&](uint32_t color) {
            const uint32_t value = (color >> shift) & lowBits(bits);
            return value << (8 - bits) | value >> (2 * bits - 8);
        };
        return static_cast<uint8_t>((widened(from) * (steps - step) + widened(to) * step + steps / 2) /
                                    steps);
    };
    return {channel(11, 5), channel(5, 6), channel(0, 5), 255};
}

// The 8 bytes of BC4 that start at bit `first`.
float decodeChannelBlock(const BlockBits& block, uint32_t first, uint32_t texel, bool isSigned) {
    const auto endpoint = [&](uint32_t at) {
        return isSigned ? signExtended(block.at(at, 8), 8) : static_cast<int32_t>(block.at(at, 8));
    };
    const int32_t from = endpoint(first);
    const int32_t to = endpoint(first + 8);
    const auto index = static_cast<int32_t>(block.at(first + 16 + 3 * texel, 3));
    const int32_t steps = from > to ? 7 : 5;
    if (index > steps)
        return index == 7 ? 1.0F : isSigned ? -1.0F : 0.0F;
    const int32_t step = index == 0 ? 0 : index == 1 ? steps : index - 1;
    return static_cast<float>(std::max(from, -127) * (steps - step) + std::max(to, -127) * step) /
           static_cast<float>(steps * (isSigned ? 127 : 255));
}

Color colorOfCodes(const Codes& codes, const FormatInfo& format) {
    const auto& table = format.kind == NumericKind::Srgb ? srgb8ToLinear() : unorm8ToFloat;
    return {table[codes[0]], table[codes[1]], table[codes[2]],
            format.channels == 4 ? unorm8ToFloat[codes[3]] : 1};
}

} // namespace

Texel decodeCompressedTexel(const FormatInfo& format, const std::byte* block, uint32_t index) {
    const BlockBits bits(block, format.blockBytes);
    const bool isSigned = format.kind == NumericKind::Snorm || format.kind == NumericKind::Sfloat;
    Color color{0, 0, 0, 1};
    switch (const char family = format.name[2]) {
    case '1': return toTexel(colorOfCodes(decodeColorBlock(bits, 0, index), format));
    case '2':
    case '3':
        color = colorOfCodes(decodeColorBlock(bits, 64, index), format);
        color[3] = family == '2' ? unorm8ToFloat[bits.at(4 * index, 4) * 17]
                                 : decodeChannelBlock(bits, 0, index, false);
        return toTexel(color);
    case '4':
    case '5':
        for (uint32_t channel = 0; channel < format.channels; ++channel)
            color[channel] = decodeChannelBlock(bits, 64 * channel, index, isSigned);
        return toTexel(color);
    case '6': return decodeBc6h(bits, index, isSigned);
    default: return toTexel(colorOfCodes(decodeBc7(bits, index), format));
    }
}

} // namespace reticle
