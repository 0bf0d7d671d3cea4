#include "base/texel/bptc.h"

#include <bit>
#include <utility>

namespace reticle {
namespace {

// The widths of a block's fields, which lie in this order after the mode.
struct Bc7Mode {
    uint32_t subsets;
    uint32_t partitionBits;
    uint32_t rotationBits;
    uint32_t selectorBits;
    uint32_t colorBits;
    uint32_t alphaBits;
    uint32_t lowBitsPerSubset; // Each is appended to every channel of one endpoint, or of both.
    uint32_t indexBits;
    uint32_t secondIndexBits;
};

constexpr Bc7Mode bc7Modes[] = {
    {3, 4, 0, 0, 4, 0, 2, 3, 0}, {2, 6, 0, 0, 6, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 2, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 2, 2, 0},
};

} // namespace

std::array<uint8_t, 4> decodeBc7(const BlockBits& block, uint32_t texel) {
    if (block.at(0, 8) == 0)
        return {};
    uint32_t next = std::countr_zero(block.at(0, 8)) + 1;
    const Bc7Mode& mode = bc7Modes[next - 1];
    const auto field = [&](uint32_t bits) { return std::exchange(next, next + bits); };
    const auto read = [&](uint32_t bits) { return block.at(field(bits), bits); };

    const BlockPartition partition(mode.subsets, read(mode.partitionBits));
    const uint32_t rotation = read(mode.rotationBits);
    const bool swapsIndices = read(mode.selectorBits) != 0;
    const uint32_t endpoints = 2 * mode.subsets;
    const uint32_t colorsAt = field(endpoints * (3 * mode.colorBits + mode.alphaBits));
    const uint32_t lowBitsAt = field(mode.subsets * mode.lowBitsPerSubset);
    int32_t colorWeight =
        partition.weightOf(texel, block, field(16 * mode.indexBits - mode.subsets), mode.indexBits);
    int32_t alphaWeight = mode.secondIndexBits != 0
                              ? partition.weightOf(texel, block, next, mode.secondIndexBits)
                              : colorWeight;
    if (swapsIndices)
        std::swap(colorWeight, alphaWeight);

    const auto endpointOf = [&](uint32_t channel, uint32_t end) {
        const uint32_t endpoint = 2 * partition.subsetOf(texel) + end;
        uint32_t bits = channel < 3 ? mode.colorBits : mode.alphaBits;
        uint32_t value = block.at(colorsAt + channel * endpoints * mode.colorBits + endpoint * bits, bits);
        if (mode.lowBitsPerSubset != 0) {
            value = value << 1 | block.at(lowBitsAt + endpoint * mode.lowBitsPerSubset / 2, 1);
            ++bits;
        }
        return static_cast<int32_t>(value << (8 - bits) | value >> (2 * bits - 8));
    };
    std::array<uint8_t, 4> color{0, 0, 0, 255};
    for (uint32_t channel = 0; channel < (mode.alphaBits != 0 ? 4U : 3U); ++channel)
        color[channel] = interpolateEndpoints(endpointOf(channel, 0), endpointOf(channel, 1),
                                              channel < 3 ? colorWeight : alphaWeight);
    if (rotation != 0)
        std::swap(color[rotation - 1], color[3]);
    return color;
}

} // namespace reticle
