// Finds and decodes eight texels at once. Every place that it is given must lie within the view.
#pragma once

#include "base/texel/channel.h"
#include "interpreter/texture/sampling.h"
#include "interpreter/texture/texel_input.h"
#include "interpreter/texture/wide/vectors.h"

#include <cstring>

namespace reticle::wide {

enum class Encoding : uint8_t {
    Unorm8, // Four bytes, in either order.
    Srgb8,
    Fields, // Normalized integers, floats and whole words, anywhere in the texel.
    Other,  // Decoded one at a time.
};

// One level and layer in each lane.
struct Level8 {
    Int8 level;
    Int8 layer;
    std::array<Int8, 3> size;
    Int8 start; // In texels.
};

class TexelReader {
public:
    TexelReader(const Texture& texture, bool swizzles);

    // Not when the view is huge, or its levels are not laid out as an image's own.
    bool isUsable() const { return isUsable_; }
    Encoding encoding() const { return encoding_; }

    RETICLE_WIDE Level8 levelAt(Int8 level, Int8 layer) const {
        const LevelLayout& base = texture_.levels[0];
        Level8 found{level,
                     layer,
                     {sizeAt(base.width, level), sizeAt(base.height, level), sizeAt(base.depth, level)},
                     lookUp(starts_, level)};
        if (texture_.layers > 1)
            found.start += layer * lookUp(layerPitches_, level);
        return found;
    }

    // `row` counts through all the slices. Only `deliver` puts the channels in their order.
    template <Encoding encoding>
    RETICLE_WIDE Color8 read(const Level8& level, Int8 x, Int8 row) const {
        if constexpr (encoding == Encoding::Other)
            return readOneByOne(level, x, row);
        else
            return unscaled<encoding>(readScaled<encoding>(Indices(level.start + row * level.size[0] + x)));
    }

    // Channels of 8-bit codes come 2^24 times too large. Filtering them first changes no bit, and saves work.
    template <Encoding encoding>
    RETICLE_WIDE Color8 readScaled(const Indices& texels) const {
        if constexpr (encoding == Encoding::Unorm8) {
            const auto codes = Int8(gathered(texture_.bytes, texels));
            return {unormAt(codes, 0), unormAt(codes, 1), unormAt(codes, 2), unormAt(codes, 3)};
        } else if constexpr (encoding == Encoding::Srgb8) {
            Color8 color{};
            readSrgb(texels, color);
            color[3] = unormAt(Int8(color[3]), 3);
            return color;
        } else {
            return readFields(loadInts(texels.lanes.data()));
        }
    }
    template <Encoding encoding>
    RETICLE_WIDE static Color8 unscaled(const Color8& color) {
        constexpr float colors = encoding == Encoding::Unorm8 ? 0x1p-24F : 1;
        if constexpr (encoding == Encoding::Unorm8 || encoding == Encoding::Srgb8)
            return {color[0] * colors, color[1] * colors, color[2] * colors, color[3] * 0x1p-24F};
        return color;
    }

    // Writes the chosen lanes of one vector.
    RETICLE_WIDE void deliver(const Color8& color, Int8 lanes, const TexelRows& result, size_t first) const {
#pragma GCC unroll 4
        for (size_t channel = 0; channel < 4; ++channel) {
            const Float8 value = sources_[channel] >= 0 ? color[sources_[channel]]
                                                        : Float8(all(static_cast<int>(constants_[channel])));
            _mm256_storeu_ps(reinterpret_cast<float*>(result[channel] + first),
                             choose(lanes, value, Float8(loadInts(result[channel] + first))));
        }
    }

private:
    static constexpr size_t mostLevels = 16;
    using ByLevel = std::array<int32_t, mostLevels>;

    RETICLE_WIDE static Int8 sizeAt(uint32_t base, Int8 level) {
        return most(all(static_cast<int>(base)) >> level, all(1));
    }
    RETICLE_WIDE static Int8 lookUp(const ByLevel& table, Int8 level) {
        const Float8 low = _mm256_permutevar8x32_ps(Float8(loadInts(table.data())), __m256i(level));
        const Float8 high = _mm256_permutevar8x32_ps(Float8(loadInts(table.data() + 8)), __m256i(level));
        return Int8(choose(level << 28, high, low));
    }
    // A code over 255 repeats its byte without end. Past the first three, that adds one part in 2^24.
    RETICLE_WIDE static Float8 unormAt(Int8 codes, size_t channel) {
        const Float8 start =
            toFloats(Int8(_mm256_shuffle_epi8(__m256i(codes), __m256i(loadInts(thrice[channel].data())))));
        return _mm256_fmadd_ps(start, all(0x1p-24F), start);
    }
    // In place of alpha it gives the whole texel.
    template <int lane = 0>
    RETICLE_WIDE void readSrgb(const Indices& indices, Color8& color) const {
        const auto* const codes =
            reinterpret_cast<const uint8_t*>(texture_.bytes) + size_t{4} * indices.lanes[lane];
        color = {withLane<lane>(color[0], srgb_ + codes[0]), withLane<lane>(color[1], srgb_ + codes[1]),
                 withLane<lane>(color[2], srgb_ + codes[2]), withLane<lane>(color[3], codes)};
        if constexpr (lane + 1 < vectorLanes)
            readSrgb<lane + 1>(indices, color);
    }
    void applySwizzle();
    RETICLE_AVX2 Int8 wordsAt(Int8 index, uint32_t word) const;
    RETICLE_AVX2 Color8 readFields(Int8 index) const;
    RETICLE_AVX2 Color8 readOneByOne(const Level8& level, Int8 x, Int8 row) const;

    // Shuffles that copy one byte of each word into its low three.
    static constexpr auto thrice = [] {
        std::array<std::array<uint32_t, vectorLanes>, 4> shuffles{};
        for (uint32_t channel = 0; channel < 4; ++channel)
            for (uint32_t lane = 0; lane < vectorLanes; ++lane)
                shuffles[channel][lane] = 0x80000000U | (lane % 4 * 4 + channel) * 0x010101U;
        return shuffles;
    }();

    const Texture& texture_;
    Encoding encoding_;
    bool isUsable_ = true;
    // For each channel of the result: one of a Color8, or else a constant.
    std::array<int, 4> sources_{0, 1, 2, 3};
    Texel constants_{};
    const float* srgb_ = srgb8ToLinear().data();
    ByLevel starts_{};
    ByLevel layerPitches_{};
};

} // namespace reticle::wide
