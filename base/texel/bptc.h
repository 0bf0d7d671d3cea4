// What BC6H and BC7 share: a block as a stream of bits, its division into subsets, and interpolation.
#pragma once

#include "base/texel/format.h"

#include <cstring>

namespace reticle {

// Bits count from the lowest of the first byte. Those past the block's end are zero.
class BlockBits {
public:
    BlockBits(const std::byte* block, size_t size) { std::memcpy(bytes_.data(), block, size); }

    // At most 16 bits.
    uint32_t at(uint32_t first, uint32_t count) const {
        uint32_t word = 0;
        std::memcpy(&word, &bytes_[first / 8], sizeof word);
        return (word >> (first % 8)) & ((1U << count) - 1);
    }

private:
    std::array<std::byte, 16 + sizeof(uint32_t)> bytes_{};
};

class BlockPartition {
public:
    BlockPartition(uint32_t subsets, uint32_t number);

    uint32_t subsetOf(uint32_t texel) const;
    // From 0 to 64, by the texel's index in the run of `bits`-bit indices that starts at `first`.
    int32_t weightOf(uint32_t texel, const BlockBits& block, uint32_t first, uint32_t bits) const;

private:
    const char* letters_;
};

inline int32_t interpolateEndpoints(int32_t first, int32_t second, int32_t weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

Texel decodeBc6h(const BlockBits& block, uint32_t texel, bool isSigned);
std::array<uint8_t, 4> decodeBc7(const BlockBits& block, uint32_t texel);

} // namespace reticle
