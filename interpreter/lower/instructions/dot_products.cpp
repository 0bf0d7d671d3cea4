// Integer dot products. An operand is a vector, or one word that packs four bytes.
#include "interpreter/lower/instructions/rules.h"

namespace reticle {
namespace {

// Extended to the result's width, each operand by its own sign.
Rvalue dotOperand(const Operands& in, size_t index, Type::Kind sign) {
    const Rvalue given = in[index];
    const Rvalue vector =
        given.type->isScalar() ? bitcast(given, numericType(sign, 8, 4)) : withSign(given, sign);
    return convert(vector, numericType(sign, in.type().bits));
}

template <Type::Kind firstSign, Type::Kind secondSign>
Rvalue integerDot(const Operands& in) {
    const Rvalue first = dotOperand(in, 0, firstSign);
    return reduce(Opcode::Add, first * dotOperand(in, 1, secondSign));
}

// Only this last addition saturates. An overflow before it is undefined.
template <Type::Kind firstSign, Type::Kind secondSign>
Rvalue accumulatedDot(const Operands& in) {
    const Rvalue dot = integerDot<firstSign, secondSign>(in);
    const Rvalue start = withSign(in[2], firstSign);
    const Rvalue sum = dot + start;
    const Rvalue zero = numberLike(sum, 0);
    if (firstSign == Type::Kind::Unsigned)
        return select(less(sum, start), ~zero, sum);
    const Rvalue lowest = fromBits(in.builder(), sum.scalar(), uint64_t{1} << (sum.scalar().bits - 1));
    const Rvalue limit = select(less(start, zero), lowest, ~lowest);
    const Rvalue flipped = dot ^ sum;
    return select(less(flipped & (start ^ sum), zero), limit, sum);
}

} // namespace

Rules dotProductRules() {
    using enum Type::Kind;
    return {
        {spv::OpSDot, integerDot<Signed, Signed>},
        {spv::OpUDot, integerDot<Unsigned, Unsigned>},
        {spv::OpSUDot, integerDot<Signed, Unsigned>},
        {spv::OpSDotAccSat, accumulatedDot<Signed, Signed>},
        {spv::OpUDotAccSat, accumulatedDot<Unsigned, Unsigned>},
        {spv::OpSUDotAccSat, accumulatedDot<Signed, Unsigned>},
    };
}

} // namespace reticle
