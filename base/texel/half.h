// Conversion between 32-bit and 16-bit floats, rounding to the nearest even.
#pragma once

#include <bit>
#include <cstdint>

namespace reticle {

inline float halfToFloat(uint32_t half) {
    const uint32_t sign = (half & 0x8000U) << 16;
    const uint32_t shifted = (half & 0x7fffU) << 13;
    // The product moves the exponent's bias from 15 to 127, and normalizes subnormal numbers.
    const auto finite = std::bit_cast<uint32_t>(std::bit_cast<float>(shifted) * 0x1p112F);
    return std::bit_cast<float>(sign | (shifted >= 0x0f800000U ? shifted | 0x7f800000U : finite));
}

inline uint32_t floatToHalf(float value) {
    const auto bits = std::bit_cast<uint32_t>(value);
    const uint32_t sign = (bits >> 16) & 0x8000U;
    const uint32_t magnitude = bits & 0x7fffffffU;
    if (magnitude >= 0x47800000U)
        return sign | (magnitude > 0x7f800000U ? 0x7e00U : 0x7c00U);
    // A float near 0.5 has the spacing of subnormal halves, so the addition does the rounding.
    if (magnitude < 0x38800000U)
        return sign | (std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) - 0x3f000000U);
    return sign | ((magnitude - 0x38000000U + 0xfffU + ((magnitude >> 13) & 1U)) >> 13);
}

} // namespace reticle
