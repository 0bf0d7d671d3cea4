#include "interpreter/semantics/arithmetic.h"

#include "base/error.h"

#include <bit>
#include <cmath>

namespace reticle {
namespace {

using TypeKind = Type::Kind;

Word widenWord(Builder& builder, const Type& scalar, Word word) {
    if (scalar.bits >= 32 || scalar.kind == TypeKind::Unsigned)
        return word;
    if (scalar.kind == TypeKind::Float)
        return builder.compute(Opcode::UnpackHalf, {word});
    const Word spare = builder.constant(32 - scalar.bits);
    return builder.compute(Opcode::ShiftRight, Domain::S32,
                           std::array{builder.compute(Opcode::ShiftLeft, {word, spare}), spare})[0];
}

Word halfOf(Builder& builder, Word single) {
    const Word nearest = builder.compute(Opcode::PackHalf, Domain::F32, std::array{single})[0];
    if (builder.floatControls(16).rounding == Rounding::ToNearest)
        return nearest;
    const auto magnitude = [&](Word word) {
        return builder.compute(Opcode::And, {word, builder.constant(0x7fffffff)});
    };
    const std::array sizes{magnitude(single), magnitude(builder.compute(Opcode::UnpackHalf, {nearest}))};
    // True is -1, which steps back to the next half towards zero.
    return builder.compute(Opcode::Add, {nearest, builder.compute(Opcode::Less, Domain::F32, sizes)[0]});
}

Word narrowWord(Builder& builder, const Type& scalar, Word word) {
    if (scalar.bits >= 32)
        return word;
    if (scalar.kind == TypeKind::Float)
        return halfOf(builder, word);
    return builder.compute(Opcode::And, {word, builder.constant((1U << scalar.bits) - 1)});
}

const Type& resultScalar(Opcode opcode, const Type& operand) {
    switch (opcode) {
    case Opcode::Equal:
    case Opcode::Less:
    case Opcode::LessOrEqual: return boolType();
    case Opcode::BitCount:
    case Opcode::LowestBit:
    case Opcode::HighestBit:
    case Opcode::Exponent: return intType();
    default: return operand;
    }
}

const Type& commonShape(std::span<const Rvalue> operands) {
    const Type* shape = operands[0].type;
    const Type& first = operands[0].scalar();
    for (const Rvalue& operand : operands) {
        const Type& scalar = operand.scalar();
        const bool sameKind = scalar.kind == first.kind || (scalar.isInteger() && first.isInteger());
        const bool sameShape =
            shape->isScalar() || operand.type->isScalar() || &reshaped(*shape, scalar) == operand.type;
        if (!sameKind || scalar.bits != first.bits || !sameShape)
            fail("type-error", "{} and {} do not go together", toString(*shape), toString(*operand.type));
        if (shape->isScalar())
            shape = operand.type;
    }
    return *shape;
}

// The elementary functions are not correctly rounded, and their code relies on the usual mode.
Rounding roundingOf(Builder& builder, Opcode opcode, const Type& result) {
    const bool obeys = opcode <= Opcode::Divide || opcode == Opcode::Fma || opcode == Opcode::Sqrt ||
                       opcode == Opcode::Ldexp || opcode == Opcode::ToF32 || opcode == Opcode::ToF64;
    return obeys && result.kind == TypeKind::Float ? builder.floatControls(result.bits).rounding
                                                   : Rounding::ToNearest;
}

bool flushes(const Rvalue& value) {
    return value.scalar().kind == TypeKind::Float &&
           value.builder->floatControls(value.scalar().bits).flushesSubnormals;
}

// Narrow operands are widened to 32 bits, and a narrow result is cut back. For 16-bit floats that gives the
// correctly rounded sum, product, quotient and root.
Rvalue computeComponents(Opcode opcode, std::span<const Rvalue> operands, const Type& result) {
    Builder& builder = *operands[0].builder;
    const Type& scalar = operands[0].scalar();
    Rvalue value{&builder, &reshaped(commonShape(operands), result), {}};
    std::vector<Word> words;
    for (uint32_t component = 0; component < value.components(); ++component) {
        words.clear();
        for (const Rvalue& operand : operands)
            for (uint32_t word = 0; word < scalar.words; ++word)
                words.push_back(widenWord(
                    builder, scalar,
                    operand.words[(operand.type->isScalar() ? 0 : component) * scalar.words + word]));
        const std::array<Word, 2> computed =
            builder.compute(opcode, domainOfScalar(scalar), words, roundingOf(builder, opcode, result));
        value.words.push_back(narrowWord(builder, result, computed[0]));
        if (result.words == 2)
            value.words.push_back(computed[1]);
    }
    return flushed(value);
}

Rvalue mapWords(const Rvalue& value, const Type& scalar, Word (*map)(Builder&, const Type&, Word),
                const Type& narrow) {
    Rvalue mapped = value.as(reshaped(*value.type, scalar));
    for (Word& word : mapped.words)
        word = map(*value.builder, narrow, word);
    return mapped;
}

// The words of a value whose components are packed tightly, lowest first.
std::vector<Word> packBits(const Rvalue& value) {
    const uint32_t bits = value.type->isNumeric() ? value.scalar().bits : 32;
    if (bits >= 32)
        return value.words;
    Builder& builder = *value.builder;
    std::vector<Word> packed;
    for (uint32_t index = 0; index < value.words.size(); ++index) {
        if (const uint32_t shift = index * bits % 32; shift == 0)
            packed.push_back(value.words[index]);
        else
            packed.back() = builder.compute(
                Opcode::Or, {packed.back(), builder.compute(Opcode::ShiftLeft,
                                                            {value.words[index], builder.constant(shift)})});
    }
    return packed;
}

Rvalue signBitOf(const Rvalue& value) {
    const uint32_t bits = value.scalar().bits;
    return fromBits(*value.builder, numericType(TypeKind::Unsigned, bits), uint64_t{1} << (bits - 1));
}

Rvalue bitsOf(const Rvalue& value) {
    return value.as(reshaped(*value.type, numericType(TypeKind::Unsigned, value.scalar().bits)));
}

// Rounding twice could turn a number just off a tie into one. An odd last bit keeps it off.
Rvalue singleRoundedToOdd(const Rvalue& wide) {
    Builder& builder = *wide.builder;
    return generate(reshaped(*wide.type, floatType()), wide.components(), [&](uint32_t index) {
        const Rvalue exact = wide[index];
        const Word cut = builder.compute(Opcode::ToF32, Domain::F64, exact.words, Rounding::TowardZero)[0];
        const Rvalue back = convert({&builder, &floatType(), {cut}}, *exact.type);
        return unsignedValue(builder, cut) | convert(~equal(back, exact), uintType());
    });
}

} // namespace

Domain domainOfScalar(const Type& scalar) {
    const bool wide = scalar.bits == 64;
    if (scalar.kind == TypeKind::Float)
        return wide ? Domain::F64 : Domain::F32;
    if (scalar.kind == TypeKind::Signed)
        return wide ? Domain::S64 : Domain::S32;
    return wide ? Domain::U64 : Domain::U32;
}

Rvalue numberLike(const Rvalue& model, double number) {
    const Type& scalar = model.scalar();
    if (scalar.kind != TypeKind::Float && !std::isfinite(number))
        fail("type-error", "a float is needed, not {}", toString(*model.type));
    if (scalar.kind != TypeKind::Float)
        return fromBits(*model.builder, scalar, static_cast<int64_t>(number));
    return convert(
        fromBits(*model.builder, numericType(TypeKind::Float, 64), std::bit_cast<uint64_t>(number)), scalar);
}

Rvalue splat(const Rvalue& scalar, const Type& type) {
    return generate(reshaped(type, scalar.scalar()), type.components(),
                    [&](uint32_t index) { return scalar[index]; });
}

Rvalue apply(Opcode opcode, std::initializer_list<Rvalue> operands) {
    const Type& result = resultScalar(opcode, operands.begin()->scalar());
    if (!flushes(*operands.begin()))
        return computeComponents(opcode, operands, result);
    std::vector<Rvalue> normal;
    for (const Rvalue& operand : operands)
        normal.push_back(flushed(operand));
    return computeComponents(opcode, normal, result);
}

Rvalue flushed(const Rvalue& value) {
    if (!flushes(value))
        return value;
    const uint32_t width = value.scalar().bits;
    const Rvalue sign = signBitOf(value);
    const Rvalue smallestNormal = fromBits(*value.builder, *sign.type,
                                           uint64_t{1} << (width == 16   ? 10
                                                           : width == 32 ? 23
                                                                         : 52));
    return generate(*value.type, value.components(), [&](uint32_t index) {
        const Rvalue bits = bitsOf(value[index]);
        const Rvalue isSubnormal = less(bits & ~sign, smallestNormal);
        return select(isSubnormal, bits & sign, bits);
    });
}

Rvalue widen(const Rvalue& value) {
    const Type& scalar = value.scalar();
    return scalar.bits >= 32 ? value : mapWords(value, numericType(scalar.kind), widenWord, scalar);
}

Rvalue convert(const Rvalue& value, const Type& scalar) {
    const Type& from = value.scalar();
    if (&from == &scalar)
        return value;
    if (scalar.kind == TypeKind::Bool)
        return ~equal(value, numberLike(value, 0));
    if (from.kind == TypeKind::Bool) {
        const Rvalue model = fromBits(*value.builder, scalar, 0);
        return select(value, splat(numberLike(model, 1), *value.type), splat(model, *value.type));
    }
    const bool sameKind = from.kind == scalar.kind || (from.isInteger() && scalar.isInteger());
    if (sameKind && from.words == scalar.words)
        return flushed(mapWords(widen(flushed(value)), scalar, narrowWord, scalar));
    if (sameKind && scalar.kind == TypeKind::Float && scalar.bits == 16)
        return convert(singleRoundedToOdd(value), scalar);
    constexpr std::array conversions{Opcode::ToU32, Opcode::ToS32, Opcode::ToF32,
                                     Opcode::ToU64, Opcode::ToS64, Opcode::ToF64};
    return computeComponents(conversions[static_cast<size_t>(domainOfScalar(scalar))],
                             std::array{flushed(value)}, scalar);
}

Rvalue bitcast(const Rvalue& value, const Type& type) {
    const auto bitsIn = [](const Type& of) { return of.isNumeric() ? of.scalar().bits : 32; };
    const uint32_t bits = bitsIn(type);
    if (bits == bitsIn(*value.type))
        return value.as(type);
    Builder& builder = *value.builder;
    const Rvalue packed{&builder, value.type, packBits(value)};
    if (bits >= 32)
        return packed.as(type);
    if ((type.words * bits + 31) / 32 != packed.words.size())
        fail("type-error", "{} does not have the size of {}", toString(*value.type), toString(type));
    Rvalue result{&builder, &type, {}};
    for (uint32_t index = 0; index < type.words; ++index) {
        const Word shifted = builder.compute(
            Opcode::ShiftRight, {packed.words[index * bits / 32], builder.constant(index * bits % 32)});
        result.words.push_back(narrowWord(builder, numericType(TypeKind::Unsigned, bits), shifted));
    }
    return result;
}

Rvalue withSign(const Rvalue& value, Type::Kind kind) {
    if (!value.type->isNumeric() || !value.scalar().isInteger())
        return value;
    return value.as(reshaped(*value.type, numericType(kind, value.scalar().bits)));
}

Rvalue operator<<(const Rvalue& value, const Rvalue& amount) {
    return apply(Opcode::ShiftLeft, {value, convert(amount, value.scalar())});
}

Rvalue operator>>(const Rvalue& value, const Rvalue& amount) {
    return apply(Opcode::ShiftRight, {value, convert(amount, value.scalar())});
}

Rvalue operator-(const Rvalue& value) {
    if (value.scalar().kind != TypeKind::Float)
        return 0 - value;
    return flushed((bitsOf(value) ^ signBitOf(value)).as(*value.type));
}

Rvalue operator~(const Rvalue& value) {
    return value ^ fromBits(*value.builder, value.scalar(), ~uint64_t{0});
}

Rvalue select(const Rvalue& condition, const Rvalue& whenTrue, const Rvalue& whenFalse) {
    Rvalue result = whenFalse.as(*whenTrue.type);
    if (&condition.scalar() != &boolType() ||
        (!condition.type->isScalar() && condition.components() != result.components()))
        fail("type-error", "{} cannot choose between values of type {}", toString(*condition.type),
             toString(*result.type));
    for (size_t word = 0; word < result.words.size(); ++word) {
        const Word mask = condition.words[word * condition.words.size() / result.words.size()];
        result.words[word] =
            condition.builder->compute(Opcode::Select, {mask, whenTrue.words[word], result.words[word]});
    }
    return result;
}

Rvalue absolute(const Rvalue& value) {
    if (value.scalar().kind != TypeKind::Float)
        return value.scalar().kind == TypeKind::Signed ? maximum(value, -value) : value;
    return flushed((bitsOf(value) & ~signBitOf(value)).as(*value.type));
}

Rvalue modulo(const Rvalue& a, const Rvalue& b) {
    // GLSL's own formula, which is also what drivers compute. An exact remainder would disagree with them.
    if (a.scalar().kind == TypeKind::Float)
        return a - b * apply(Opcode::Floor, {a / b});
    Rvalue remainder = apply(Opcode::Remainder, {a, b});
    if (a.scalar().kind != TypeKind::Signed)
        return remainder;
    const Rvalue zero = numberLike(a, 0);
    return select(less(remainder ^ b, zero) & ~equal(remainder, zero), remainder + b, remainder);
}

Rvalue reduce(Opcode opcode, const Rvalue& value) {
    Rvalue result = value[0];
    for (uint32_t component = 1; component < value.components(); ++component)
        result = apply(opcode, {result, value[component]});
    return result;
}

} // namespace reticle
