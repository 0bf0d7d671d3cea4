// NaNs and infinities among the interpreter's words.
#pragma once

#include "interpreter/program/opcode.h"

namespace reticle {

enum class NonFinite : uint8_t { No, Infinity, NaN };

// A 64-bit float goes by its high word. With no bits it is no float.
constexpr NonFinite nonFiniteIn(uint32_t word, uint32_t floatBits) {
    const uint32_t infinity = floatBits == 16 ? 0x7c00 : floatBits == 32 ? 0x7f800000 : 0x7ff00000;
    const uint32_t size = word & (floatBits == 16 ? 0x7fff : 0x7fffffff);
    if (floatBits == 0 || size < infinity)
        return NonFinite::No;
    return size == infinity ? NonFinite::Infinity : NonFinite::NaN;
}

// For a word whose type is not known.
constexpr bool mayHoldNonFinite(uint32_t word) {
    return nonFiniteIn(word, 16) != NonFinite::No || nonFiniteIn(word >> 16, 16) != NonFinite::No;
}

constexpr uint32_t floatBitsOfOperands(const Operation& operation) {
    if (operation.opcode == Opcode::UnpackHalf)
        return 16;
    return operation.domain == Domain::F32 ? 32 : operation.domain == Domain::F64 ? 64 : 0;
}

// Of an arithmetic operation.
constexpr uint32_t floatBitsOfResult(const Operation& operation) {
    switch (operation.opcode) {
    case Opcode::PackHalf: return 16;
    case Opcode::UnpackHalf:
    case Opcode::ToF32: return 32;
    case Opcode::ToF64: return 64;
    case Opcode::Equal:
    case Opcode::Less:
    case Opcode::LessOrEqual:
    case Opcode::Exponent:
    case Opcode::ToU32:
    case Opcode::ToS32:
    case Opcode::ToU64:
    case Opcode::ToS64: return 0;
    default: return floatBitsOfOperands(operation);
    }
}

// For each word of a flattened value, what `nonFiniteIn` takes.
inline void appendFloatBits(const Type& type, std::vector<uint8_t>& bits) {
    for (uint32_t index = 0; type.hasParts() && index < type.partCount(); ++index)
        appendFloatBits(type.part(index), bits);
    for (uint32_t word = 1; !type.hasParts() && word <= type.words; ++word)
        bits.push_back(type.kind == Type::Kind::Float && word == type.words ? type.bits : 0);
}

} // namespace reticle
