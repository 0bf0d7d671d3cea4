// Where a float stops being a number.
#pragma once

#include "interpreter/program/opcode.h"

#include <span>

namespace reticle {

enum class FloatClass : uint8_t { Finite, Infinite, Nan };

// `word` is the highest of a float with that many bits.
constexpr FloatClass classOfFloat(uint32_t word, uint32_t bits) {
    const uint32_t infinity = bits == 16 ? 0x7c00 : bits == 32 ? 0x7f800000 : 0x7ff00000;
    const uint32_t magnitude = word & (bits == 16 ? 0x7fff : 0x7fffffff);
    return magnitude < infinity    ? FloatClass::Finite
           : magnitude == infinity ? FloatClass::Infinite
                                   : FloatClass::Nan;
}

// The width of the float that an operation computes, or 0 if it computes none.
uint32_t floatBitsOfResult(const Operation& operation);
// Whether it can give a NaN or an infinity when its operands are neither.
bool mayBearAnomaly(const Operation& operation);
// The worst among the words of an operation's float operands.
FloatClass worstOfOperands(const Operation& operation, std::span<const uint32_t> words);

} // namespace reticle
