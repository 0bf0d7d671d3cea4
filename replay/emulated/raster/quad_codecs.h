// encodeTexel and decodeTexel for the four lanes of a quad.
#pragma once

#include "base/texel/channel.h"
#include "replay/emulated/raster/color_target.h"

namespace reticle::emulated {

using QuadTexels = std::array<std::byte*, 4>;

// A copy of a fixed size is a single move.
inline void copyTexelBytes(void* to, const void* from, size_t size) {
    switch (size) {
    case 4: std::memcpy(to, from, 4); break;
    case 8: std::memcpy(to, from, 8); break;
    case 16: std::memcpy(to, from, 16); break;
    default: std::memcpy(to, from, size);
    }
}

struct AnyFormatCodec {
    using Encoded = std::array<Texel, 4>;

    Encoded encode(const QuadColor& color) const {
        const auto texels = std::bit_cast<Encoded>(transposed(color));
        if (format.bits[3] == 32)
            return texels;
        Encoded encoded{};
        for (size_t lane = 0; lane < 4; ++lane)
            encodeTexel(format, texels[lane], reinterpret_cast<std::byte*>(encoded[lane].data()));
        return encoded;
    }
    QuadColor decode(const QuadTexels& texels) const {
        const auto of = [&](size_t lane) { return std::bit_cast<Float4>(decodeTexel(format, texels[lane])); };
        return transposed({of(0), of(1), of(2), of(3)});
    }
    void store(const Encoded& encoded, const QuadTexels& texels) const {
        for (size_t lane = 0; lane < 4; ++lane)
            copyTexelBytes(texels[lane], encoded[lane].data(), format.blockBytes);
    }
    static Texel wordsOf(const Encoded& encoded, size_t lane) { return encoded[lane]; }

    const FormatInfo& format;
};

// Four normalized bytes, in any order.
struct Unorm8Codec {
    using Encoded = uint32_t __attribute__((vector_size(16)));

    // As floatToUnorm.
    static Encoded codesOf(Float4 values) {
        using Double4 = double __attribute__((vector_size(32)));
        using Long4 = uint64_t __attribute__((vector_size(32)));
        values = values > 0 ? values : splat(0);
        values = values < 1 ? values : splat(1);
        return __builtin_convertvector(Long4(__builtin_convertvector(values, Double4) * 255 + 0x1.8p52),
                                       Encoded);
    }
    Encoded encode(const QuadColor& color) const {
        const auto of = [&](size_t channel) { return codesOf(color[channel]) << format.firstBit[channel]; };
        return of(0) | of(1) | of(2) | of(3);
    }
    QuadColor decode(const QuadTexels& texels) const {
        const auto load = [&](size_t lane) {
            int32_t word = 0;
            std::memcpy(&word, texels[lane], sizeof word);
            return word;
        };
        const Int4 words{load(0), load(1), load(2), load(3)};
        const auto of = [&](size_t channel) {
            return __builtin_convertvector(words >> format.firstBit[channel] & 0xff, Float4) / 255;
        };
        return {of(0), of(1), of(2), of(3)};
    }
    static void store(Encoded encoded, const QuadTexels& texels) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 4; ++lane) {
            const uint32_t word = encoded[lane];
            std::memcpy(texels[lane], &word, sizeof word);
        }
    }
    static Texel wordsOf(Encoded encoded, size_t lane) {
        return {encoded[lane]};
    }

    const FormatInfo& format;
};

} // namespace reticle::emulated
