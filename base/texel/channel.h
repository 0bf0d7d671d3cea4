// Conversion of one channel between a float and its stored integer, by Vulkan's "Fixed-Point Data
// Conversions". None of it depends on the CPU.
#pragma once

#include "base/texel/format.h"

#include <bit>

namespace reticle {

using Color = std::array<float, 4>;

inline Color toColor(const Texel& texel) {
    return std::bit_cast<Color>(texel);
}

inline Texel toTexel(const Color& color) {
    return std::bit_cast<Texel>(color);
}

inline uint32_t lowBits(uint32_t count) {
    return static_cast<uint32_t>((uint64_t{1} << count) - 1);
}

inline int32_t signExtended(uint32_t field, uint32_t bits) {
    return static_cast<int32_t>(field << (32 - bits)) >> (32 - bits);
}

// Unlike std::clamp, it turns NaN into `low`.
template <class Number>
Number confine(Number value, Number low, Number high) {
    const Number raised = value > low ? value : low;
    return raised < high ? raised : high;
}

// Ties go to the even neighbour. The magnitude must be below 2^51.
inline int64_t roundToInteger(double value) {
    constexpr double unitSpacing = 0x1.8p52;
    return std::bit_cast<int64_t>(value + unitSpacing) - std::bit_cast<int64_t>(unitSpacing);
}

inline uint32_t floatToUnorm(float value, uint32_t largest) {
    return static_cast<uint32_t>(roundToInteger(double{confine(value, 0.0F, 1.0F)} * largest));
}

inline constexpr std::array<float, 256> unorm8ToFloat = [] {
    std::array<float, 256> table{};
    for (size_t code = 0; code < table.size(); ++code)
        table[code] = static_cast<float>(code) / 255.0F;
    return table;
}();

const std::array<float, 256>& srgb8ToLinear();
uint32_t linearToSrgb8(float value);

} // namespace reticle
