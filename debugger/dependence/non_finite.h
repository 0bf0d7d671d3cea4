// NaNs and infinities among the interpreter's words.
#pragma once

#include "interpreter/probing/anomaly.h"

namespace reticle {

// A 64-bit float goes by its high word. With no bits it is no float.
constexpr FloatClass nonFiniteIn(uint32_t word, uint32_t floatBits) {
    return floatBits == 0 ? FloatClass::Finite : classOfFloat(word, floatBits);
}

// For a word whose type is not known.
constexpr bool mayHoldNonFinite(uint32_t word) {
    return nonFiniteIn(word, 16) != FloatClass::Finite || nonFiniteIn(word >> 16, 16) != FloatClass::Finite;
}

constexpr uint32_t floatBitsOfOperands(const Operation& operation) {
    if (operation.opcode == Opcode::UnpackHalf)
        return 16;
    return operation.domain == Domain::F32 ? 32 : operation.domain == Domain::F64 ? 64 : 0;
}

// For each word of a flattened value, what `nonFiniteIn` takes.
inline void appendFloatBits(const Type& type, std::vector<uint8_t>& bits) {
    for (uint32_t index = 0; type.hasParts() && index < type.partCount(); ++index)
        appendFloatBits(type.part(index), bits);
    for (uint32_t word = 1; !type.hasParts() && word <= type.words; ++word)
        bits.push_back(type.kind == Type::Kind::Float && word == type.words ? type.bits : 0);
}

} // namespace reticle
