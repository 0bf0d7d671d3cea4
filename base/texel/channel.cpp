#include "base/texel/channel.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// Rounding to a float hides the last bits, in which one library's pow differs from another's.
std::array<float, 256> tabulateSrgb(double codeOffset) {
    std::array<float, 256> table{};
    for (size_t code = 0; code < table.size(); ++code) {
        const double encoded = (static_cast<double>(code) + codeOffset) / 255;
        table[code] = static_cast<float>(encoded <= 0.04045 ? encoded / 12.92
                                                            : std::pow((encoded + 0.055) / 1.055, 2.4));
    }
    return table;
}

} // namespace

const std::array<float, 256>& srgb8ToLinear() {
    static const std::array<float, 256> table = tabulateSrgb(0);
    return table;
}

uint32_t linearToSrgb8(float value) {
    static const std::array<float, 256> upperBounds = tabulateSrgb(0.5);
    // Each of these cells is so narrow that it holds one bound at most.
    constexpr size_t cells = 4096;
    static const std::array<uint8_t, cells + 1> firstCodes = [] {
        std::array<uint8_t, cells + 1> codes{};
        for (size_t cell = 0; cell <= cells; ++cell)
            codes[cell] =
                std::ranges::lower_bound(upperBounds, static_cast<float>(cell) / cells) - upperBounds.begin();
        return codes;
    }();
    const float confined = confine(value, 0.0F, 1.0F);
    const uint32_t code = firstCodes[static_cast<uint32_t>(confined * cells)];
    return code + (upperBounds[code] < confined ? 1 : 0);
}

} // namespace reticle
