// Bit fields, and packing of several numbers into one.
#include "interpreter/semantics/arithmetic.h"
#include "interpreter/semantics/functions.h"

namespace reticle {
namespace {

using Converts = BuiltInFunction::Takes;

// The lowest `count` bits. A shift by the whole width would wrap round.
Rvalue lowBits(const Rvalue& model, const Rvalue& count) {
    const Rvalue all = ~numberLike(model, 0);
    return select(less(count, numberLike(count, model.scalar().bits)), ~(all << count), all);
}

Rvalue extractBits(Arguments x) {
    const Rvalue mask = lowBits(x[0], x[2]);
    Rvalue field = x[0] >> x[1] & mask;
    if (x[0].scalar().kind != Type::Kind::Signed)
        return field;
    const Rvalue signBit = mask ^ withSign(mask, Type::Kind::Unsigned) >> numberLike(mask, 1);
    return (field ^ signBit) - signBit;
}

Rvalue insertBits(Arguments x) {
    const Rvalue mask = lowBits(x[0], x[3]) << x[2];
    const Rvalue kept = x[0] & ~mask;
    return kept | (x[1] << x[2] & mask);
}

Rvalue reverseBitsOf(Arguments x) {
    const uint32_t bits = x[0].scalar().bits;
    Rvalue reversed = x[0];
    Builder& builder = *reversed.builder;
    for (size_t word = 0; word < reversed.words.size(); ++word) {
        Word& result = reversed.words[word];
        result = builder.compute(Opcode::BitReverse, {x[0].words[bits == 64 ? word ^ 1 : word]});
        if (bits < 32)
            result = builder.compute(Opcode::ShiftRight, {result, builder.constant(32 - bits)});
    }
    return reversed;
}

Rvalue highestBit(Arguments x) {
    // Of a negative number, it is the highest bit that is 0.
    const bool isSigned = x[0].scalar().kind == Type::Kind::Signed;
    return apply(Opcode::HighestBit, {isSigned ? maximum(x[0], ~x[0]) : x[0]});
}

template <Type::Kind kind>
Rvalue reinterpret(Arguments x) {
    return x[0].as(reshaped(*x[0].type, numericType(kind, x[0].scalar().bits)));
}

template <Type::Kind kind, uint32_t bits>
constexpr double normalizedScale = (1U << (kind == Type::Kind::Signed ? bits - 1 : bits)) - 1;

template <Type::Kind kind, uint32_t bits>
Rvalue packNormalized(Arguments x) {
    const Rvalue value = x[0].as(vectorType(floatType(), 32 / bits));
    const Rvalue clamped =
        minimum(maximum(value, numberLike(value, kind == Type::Kind::Signed ? -1 : 0)), numberLike(value, 1));
    const Rvalue rounded = apply(Opcode::RoundEven, {normalizedScale<kind, bits> * clamped});
    return bitcast(convert(rounded, numericType(kind, bits)), uintType());
}

template <Type::Kind kind, uint32_t bits>
Rvalue unpackNormalized(Arguments x) {
    const Rvalue value =
        convert(bitcast(x[0].as(uintType()), numericType(kind, bits, 32 / bits)), floatType());
    return maximum(value / numberLike(value, normalizedScale<kind, bits>), numberLike(value, -1));
}

Rvalue packHalves(Arguments x) {
    return bitcast(convert(x[0].as(vectorType(floatType(), 2)), numericType(Type::Kind::Float, 16)),
                   uintType());
}

Rvalue unpackHalves(Arguments x) {
    Rvalue singles =
        convert(bitcast(x[0].as(uintType()), numericType(Type::Kind::Float, 16, 2)), floatType());
    if (!singles.builder->floatControls(32).flushesSubnormals)
        return singles;
    // Vulkan has a subnormal half flushed even though it is a normal float.
    const Rvalue isSubnormal = less(absolute(singles), numberLike(singles, 0x1p-14));
    return select(isSubnormal, 0 * singles, singles);
}

} // namespace

std::vector<BuiltInFunction> bitFunctions() {
    using enum Type::Kind;
    return {
        {"bitfieldExtract", 3, Converts::Integers, extractBits},
        {"bitfieldInsert", 4, Converts::Integers, insertBits},
        {"bitfieldReverse", 1, Converts::Integers, reverseBitsOf},
        {"bitCount", 1, Converts::Integers,
         [](Arguments x) { return apply(Opcode::BitCount, {withSign(x[0], Unsigned)}); }},
        {"findLSB", 1, Converts::Integers, [](Arguments x) { return apply(Opcode::LowestBit, {x[0]}); }},
        {"findMSB", 1, Converts::Integers, highestBit},
        {"floatBitsToInt", 1, Converts::Floats, reinterpret<Signed>},
        {"floatBitsToUint", 1, Converts::Floats, reinterpret<Unsigned>},
        {"intBitsToFloat", 1, Converts::Integers, reinterpret<Float>},
        {"uintBitsToFloat", 1, Converts::Integers, reinterpret<Float>},
        {"packUnorm4x8", 1, Converts::Floats, packNormalized<Unsigned, 8>},
        {"packSnorm4x8", 1, Converts::Floats, packNormalized<Signed, 8>},
        {"packUnorm2x16", 1, Converts::Floats, packNormalized<Unsigned, 16>},
        {"packSnorm2x16", 1, Converts::Floats, packNormalized<Signed, 16>},
        {"packHalf2x16", 1, Converts::Floats, packHalves},
        {"packDouble2x32", 1, Converts::Integers,
         [](Arguments x) { return x[0].as(numericType(Float, 64)); }},
        {"unpackUnorm4x8", 1, Converts::Integers, unpackNormalized<Unsigned, 8>},
        {"unpackSnorm4x8", 1, Converts::Integers, unpackNormalized<Signed, 8>},
        {"unpackUnorm2x16", 1, Converts::Integers, unpackNormalized<Unsigned, 16>},
        {"unpackSnorm2x16", 1, Converts::Integers, unpackNormalized<Signed, 16>},
        {"unpackHalf2x16", 1, Converts::Integers, unpackHalves},
        {"unpackDouble2x32", 1, Converts::Floats,
         [](Arguments x) { return x[0].as(vectorType(uintType(), 2)); }},
    };
}

} // namespace reticle
