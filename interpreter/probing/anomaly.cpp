#include "interpreter/probing/anomaly.h"

#include <algorithm>

namespace reticle {

uint32_t floatBitsOfResult(const Operation& operation) {
    using enum Opcode;
    const Opcode opcode = operation.opcode;
    if (opcode == PackHalf)
        return 16;
    if (opcode == UnpackHalf || opcode == ToF32 || opcode == Derivative)
        return 32;
    if (opcode == ToF64)
        return 64;
    const bool keepsType =
        opcode <= Fma || (opcode >= Floor && opcode <= Pow && opcode != Exponent) || opcode == Scan;
    return !keepsType ? 0 : operation.domain == Domain::F32 ? 32 : operation.domain == Domain::F64 ? 64 : 0;
}

bool mayBearAnomaly(const Operation& operation) {
    using enum Opcode;
    const Opcode opcode = operation.opcode;
    if (opcode == ToF32)
        return operation.domain == Domain::F64;
    const bool keepsClass = opcode == Min || opcode == Max || (opcode >= Floor && opcode <= RoundEven) ||
                            opcode == ToF64 || opcode == UnpackHalf;
    return !keepsClass && floatBitsOfResult(operation) != 0;
}

FloatClass worstOfOperands(const Operation& operation, std::span<const uint32_t> words) {
    const uint32_t each = wordsIn(operation.domain);
    FloatClass worst = FloatClass::Finite;
    for (size_t index = each - 1; index < words.size(); index += each)
        worst = std::max(worst, classOfFloat(words[index], 32 * each));
    return worst;
}

} // namespace reticle
