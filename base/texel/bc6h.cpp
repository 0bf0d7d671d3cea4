#include "base/texel/bptc.h"
#include "base/texel/channel.h"
#include "base/texel/half.h"

#include <algorithm>
#include <cstdlib>

namespace reticle {
namespace {

// The runs of bits that follow the mode. "g2:03" is bits 0 to 3 of the green of endpoint 2; the two digits
// are hexadecimal, and a run goes downwards when the first is the larger.
constexpr std::pair<uint32_t, std::string_view> bc6hLayouts[] = {
    {0, "g2:44 b2:44 b3:44 r0:09 g0:09 b0:09 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 r2:04 "
        "b3:22 r3:04 b3:33"},
    {1, "g2:55 g3:44 g3:55 r0:06 b3:00 b3:11 b2:44 g0:06 b2:55 b3:22 g2:44 b0:06 b3:33 b3:55 b3:44 r1:05 "
        "g2:03 g1:05 g3:03 b1:05 b2:03 r2:05 r3:05"},
    {2, "r0:09 g0:09 b0:09 r1:04 r0:aa g2:03 g1:03 g0:aa b3:00 g3:03 b1:03 b0:aa b3:11 b2:03 r2:04 b3:22 "
        "r3:04 b3:33"},
    {3, "r0:09 g0:09 b0:09 r1:09 g1:09 b1:09"},
    {6, "r0:09 g0:09 b0:09 r1:03 r0:aa g3:44 g2:03 g1:04 g0:aa g3:03 b1:03 b0:aa b3:11 b2:03 r2:03 b3:00 "
        "b3:22 r3:03 g2:44 b3:33"},
    {7, "r0:09 g0:09 b0:09 r1:08 r0:aa g1:08 g0:aa b1:08 b0:aa"},
    {10, "r0:09 g0:09 b0:09 r1:03 r0:aa b2:44 g2:03 g1:03 g0:aa b3:00 g3:03 b1:04 b0:aa b2:03 r2:03 b3:11 "
         "b3:22 r3:03 b3:44 b3:33"},
    {11, "r0:09 g0:09 b0:09 r1:07 r0:ba g1:07 g0:ba b1:07 b0:ba"},
    {14, "r0:08 b2:44 g0:08 g2:44 b0:08 b3:44 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 r2:04 "
         "b3:22 r3:04 b3:33"},
    {15, "r0:09 g0:09 b0:09 r1:03 r0:fa g1:03 g0:fa b1:03 b0:fa"},
    {18, "r0:07 g3:44 b2:44 g0:07 b3:22 g2:44 b0:07 b3:33 b3:44 r1:05 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 "
         "b2:03 r2:05 r3:05"},
    {22, "r0:07 b3:00 b2:44 g0:07 g2:55 g2:44 b0:07 g3:55 b3:44 r1:04 g3:44 g2:03 g1:05 g3:03 b1:04 b3:11 "
         "b2:03 r2:04 b3:22 r3:04 b3:33"},
    {26, "r0:07 b3:11 b2:44 g0:07 b2:55 g2:44 b0:07 b3:55 b3:44 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:05 "
         "b2:03 r2:04 b3:22 r3:04 b3:33"},
    {30, "r0:05 g3:44 b3:00 b3:11 b2:44 g0:05 g2:55 b2:55 b3:22 g2:44 b0:05 g3:55 b3:33 b3:55 b3:44 r1:05 "
         "g2:03 g1:05 g3:03 b1:05 b2:03 r2:05 r3:05"},
};

// Endpoints and channels together: 3 * endpoint + channel.
struct Bc6hMode {
    struct Bit {
        uint8_t value;
        uint8_t place;
    };
    std::array<Bit, 80> bits{};
    uint32_t bitCount = 0; // 0 for a reserved mode.
    std::array<uint32_t, 12> widths{};
};

constexpr std::array<Bc6hMode, 32> bc6hModes = [] {
    const auto digit = [](char letter) { return letter >= 'a' ? letter - 'a' + 10 : letter - '0'; };
    std::array<Bc6hMode, 32> modes{};
    for (const auto& [number, layout] : bc6hLayouts) {
        Bc6hMode& mode = modes[number];
        for (size_t at = 0; at < layout.size(); at += 6) {
            const auto value = static_cast<uint8_t>(3 * digit(layout[at + 1]) + (layout[at] == 'r'   ? 0
                                                                                 : layout[at] == 'g' ? 1
                                                                                                     : 2));
            const int first = digit(layout[at + 3]);
            const int last = digit(layout[at + 4]);
            const int step = first <= last ? 1 : -1;
            for (int place = first; place != last + step; place += step) {
                mode.bits[mode.bitCount++] = {value, static_cast<uint8_t>(place)};
                ++mode.widths[value];
            }
        }
    }
    return modes;
}();

// Stretches an endpoint to 16 bits.
int32_t unquantized(uint32_t stored, uint32_t bits, bool isSigned) {
    const int32_t value =
        isSigned ? signExtended(stored, bits) : static_cast<int32_t>(stored & lowBits(bits));
    if (bits == 16 || value == 0)
        return value;
    const bool isLargest = static_cast<uint32_t>(std::abs(value)) >= lowBits(isSigned ? bits - 1 : bits);
    const int32_t magnitude =
        isLargest ? (isSigned ? 0x7fff : 0xffff) : ((std::abs(value) << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -magnitude : magnitude;
}

} // namespace

Texel decodeBc6h(const BlockBits& block, uint32_t texel, bool isSigned) {
    uint32_t next = block.at(0, 2) < 2 ? 2 : 5;
    const Bc6hMode& mode = bc6hModes[block.at(0, next)];
    Color color{0, 0, 0, 1};
    if (mode.bitCount == 0)
        return toTexel(color);
    std::array<uint32_t, 12> values{};
    for (uint32_t index = 0; index < mode.bitCount; ++index)
        values[mode.bits[index].value] |= block.at(next++, 1) << mode.bits[index].place;

    const bool isSplit = mode.widths[6] != 0;
    const BlockPartition partition(isSplit ? 2 : 1, block.at(next, 5));
    const int32_t weight =
        isSplit ? partition.weightOf(texel, block, next + 5, 3) : partition.weightOf(texel, block, next, 4);
    for (uint32_t channel = 0; channel < 3; ++channel) {
        const auto endpointOf = [&](uint32_t end) {
            // One that is narrower than the first is stored as its distance from it.
            const uint32_t index = 3 * (2 * partition.subsetOf(texel) + end) + channel;
            const bool isRelative = mode.widths[index] < mode.widths[0];
            return unquantized(isRelative ? values[channel] + signExtended(values[index], mode.widths[index])
                                          : values[index],
                               mode.widths[0], isSigned);
        };
        const int32_t mixed = interpolateEndpoints(endpointOf(0), endpointOf(1), weight);
        color[channel] =
            halfToFloat((std::abs(mixed) * 31 / (isSigned ? 32 : 64)) | (mixed < 0 ? 0x8000 : 0));
    }
    return toTexel(color);
}

} // namespace reticle
