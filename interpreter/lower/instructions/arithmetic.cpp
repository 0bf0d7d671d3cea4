#include "interpreter/lower/instructions/rules.h"
#include "interpreter/semantics/functions.h"
#include "interpreter/semantics/linear_algebra.h"

#include <utility>

namespace reticle {
namespace {

Rvalue pairOf(const Operands& in, const Rvalue& first, const Rvalue& second) {
    return compose(in.type(), std::array{first, second});
}

Rvalue addWithCarry(const Operands& in) {
    const Rvalue sum = in.asUnsigned(0) + in[1];
    return pairOf(in, sum, convert(less(sum, in[0]), sum.scalar()));
}

Rvalue subtractWithBorrow(const Operands& in) {
    const Rvalue difference = in.asUnsigned(0) - in[1];
    return pairOf(in, difference, convert(less(in.asUnsigned(0), in[1]), difference.scalar()));
}

Rvalue multiplyExtended(const Operands& in, const Rvalue& a, const Rvalue& b) {
    const Rvalue low = a * b;
    if (a.scalar().bits >= 32)
        return pairOf(in, low, apply(Opcode::MultiplyHigh, {a, b}));
    const Rvalue whole = widen(a) * widen(b);
    return pairOf(in, low, convert(whole >> numberLike(whole, a.scalar().bits), a.scalar()));
}

// Converts to the result's width, reading the result as signed or unsigned.
Rvalue convertTo(const Operands& in, const Rvalue& value, Type::Kind kind) {
    return convert(value, numericType(kind, in.type().scalar().bits));
}

// The instruction's own rounding mode goes before the entry point's.
Rvalue convertFloat(const Operands& in) {
    const auto mode = in.lowering.module.decoration(in.instruction.id, spv::DecorationFPRoundingMode);
    if (!mode)
        return convertTo(in, in[0], Type::Kind::Float);
    if (*mode != spv::FPRoundingModeRTE && *mode != spv::FPRoundingModeRTZ)
        fail("invalid-module", "Vulkan allows only RTE and RTZ as an FPRoundingMode");
    Rounding& rounding = in.builder().floatControls(in.type().scalar().bits).rounding;
    const Rounding usual =
        std::exchange(rounding, *mode == spv::FPRoundingModeRTZ ? Rounding::TowardZero : Rounding::ToNearest);
    Rvalue converted = convertTo(in, in[0], Type::Kind::Float);
    rounding = usual;
    return converted;
}

Rvalue quantizeToHalf(const Operands& in) {
    const Rvalue rounded = widen(convert(in[0], numericType(Type::Kind::Float, 16)));
    const Rvalue isSubnormal = less(absolute(rounded), numberLike(rounded, 0x1p-14));
    return select(isSubnormal, 0 * rounded, rounded);
}

Rvalue differsInOrder(const Operands& in) {
    const Rvalue below = less(in[0], in[1]);
    return below | less(in[1], in[0]);
}

Rvalue callWith(std::string_view name, std::initializer_list<Rvalue> arguments) {
    return callBuiltIn(name, arguments);
}

Rules numberRules() {
    using In = const Operands&;
    const Rule add = [](In in) { return in[0] + in[1]; };
    const Rule subtract = [](In in) { return in[0] - in[1]; };
    const Rule multiply = [](In in) { return product(in[0], in[1]); };
    const Rule divide = [](In in) { return in.asSigned(0) / in[1]; };
    const Rule negate = [](In in) { return -in[0]; };
    const Rule remainder = [](In in) { return apply(Opcode::Remainder, {in.asSigned(0), in[1]}); };
    const Rule signedModulo = [](In in) { return modulo(in.asSigned(0), in[1]); };
    return {
        {spv::OpFAdd, add},
        {spv::OpIAdd, add},
        {spv::OpFSub, subtract},
        {spv::OpISub, subtract},
        {spv::OpFMul, multiply},
        {spv::OpIMul, multiply},
        {spv::OpVectorTimesScalar, multiply},
        {spv::OpMatrixTimesScalar, multiply},
        {spv::OpVectorTimesMatrix, multiply},
        {spv::OpMatrixTimesVector, multiply},
        {spv::OpMatrixTimesMatrix, multiply},
        {spv::OpFDiv, divide},
        {spv::OpSDiv, divide},
        {spv::OpUDiv, [](In in) { return in.asUnsigned(0) / in[1]; }},
        {spv::OpFNegate, negate},
        {spv::OpSNegate, negate},
        {spv::OpFRem, remainder},
        {spv::OpSRem, remainder},
        {spv::OpFMod, signedModulo},
        {spv::OpSMod, signedModulo},
        {spv::OpUMod, [](In in) { return modulo(in.asUnsigned(0), in[1]); }},
        {spv::OpDot, [](In in) { return dot(in[0], in[1]); }},
        {spv::OpOuterProduct, [](In in) { return outerProduct(in[0], in[1]); }},
        {spv::OpTranspose, [](In in) { return transpose(in[0]); }},
        {spv::OpIAddCarry, addWithCarry},
        {spv::OpISubBorrow, subtractWithBorrow},
        {spv::OpUMulExtended, [](In in) { return multiplyExtended(in, in.asUnsigned(0), in.asUnsigned(1)); }},
        {spv::OpSMulExtended, [](In in) { return multiplyExtended(in, in.asSigned(0), in.asSigned(1)); }},
        {spv::OpConvertFToU, [](In in) { return convertTo(in, in[0], Type::Kind::Unsigned); }},
        {spv::OpConvertFToS, [](In in) { return convertTo(in, in[0], Type::Kind::Signed); }},
        {spv::OpConvertUToF, [](In in) { return convertTo(in, in.asUnsigned(0), Type::Kind::Float); }},
        {spv::OpConvertSToF, [](In in) { return convertTo(in, in.asSigned(0), Type::Kind::Float); }},
        {spv::OpUConvert, [](In in) { return convertTo(in, in.asUnsigned(0), Type::Kind::Unsigned); }},
        {spv::OpSConvert, [](In in) { return convertTo(in, in.asSigned(0), Type::Kind::Signed); }},
        {spv::OpFConvert, convertFloat},
        {newer::OpFmaKHR,
         [](In in) {
             return callWith("fma", {in[0], in[1], in[2]});
         }},
        {spv::OpQuantizeToF16, quantizeToHalf},
    };
}

Rules bitRules() {
    using In = const Operands&;
    const Rule both = [](In in) { return in[0] & in[1]; };
    const Rule either = [](In in) { return in[0] | in[1]; };
    const Rule differ = [](In in) { return in[0] ^ in[1]; };
    const Rule invert = [](In in) { return ~in[0]; };
    return {
        {spv::OpBitwiseAnd, both},
        {spv::OpLogicalAnd, both},
        {spv::OpBitwiseOr, either},
        {spv::OpLogicalOr, either},
        {spv::OpBitwiseXor, differ},
        {spv::OpLogicalNotEqual, differ},
        {spv::OpNot, invert},
        {spv::OpLogicalNot, invert},
        {spv::OpAny, [](In in) { return reduce(Opcode::Or, in[0]); }},
        {spv::OpAll, [](In in) { return reduce(Opcode::And, in[0]); }},
        {spv::OpSelect, [](In in) { return select(in[0], in[1], in[2]); }},
        {spv::OpShiftLeftLogical, [](In in) { return in[0] << in.asUnsigned(1); }},
        {spv::OpShiftRightLogical, [](In in) { return in.asUnsigned(0) >> in.asUnsigned(1); }},
        {spv::OpShiftRightArithmetic, [](In in) { return in.asSigned(0) >> in.asUnsigned(1); }},
        {spv::OpBitFieldInsert,
         [](In in) {
             return callWith("bitfieldInsert", {in[0], in[1], in[2], in.asUnsigned(3)});
         }},
        {spv::OpBitFieldSExtract,
         [](In in) {
             return callWith("bitfieldExtract", {in.asSigned(0), in[1], in.asUnsigned(2)});
         }},
        {spv::OpBitFieldUExtract,
         [](In in) {
             return callWith("bitfieldExtract", {in.asUnsigned(0), in[1], in.asUnsigned(2)});
         }},
        {spv::OpBitReverse, [](In in) { return callWith("bitfieldReverse", {in[0]}); }},
        {spv::OpBitCount,
         [](In in) { return convertTo(in, callWith("bitCount", {in[0]}), Type::Kind::Unsigned); }},
        {spv::OpBitcast, [](In in) { return bitcast(in[0], in.type()); }},
        {spv::OpConvertPtrToU,
         [](In in) {
             return convertTo(in, in[0].as(numericType(Type::Kind::Unsigned, 64)), Type::Kind::Unsigned);
         }},
        {spv::OpConvertUToPtr,
         [](In in) { return convert(in.asUnsigned(0), numericType(Type::Kind::Unsigned, 64)); }},
    };
}

// An unordered comparison is the negation of the opposite ordered one.
Rules comparisonRules() {
    using In = const Operands&;
    const Rule same = [](In in) { return equal(in[0], in[1]); };
    const Rule notSame = [](In in) { return ~equal(in[0], in[1]); };
    const Rule below = [](In in) { return less(in.asSigned(0), in[1]); };
    const Rule atMost = [](In in) { return lessOrEqual(in.asSigned(0), in[1]); };
    const Rule above = [](In in) { return less(in.asSigned(1), in[0]); };
    const Rule atLeast = [](In in) { return lessOrEqual(in.asSigned(1), in[0]); };
    return {
        {spv::OpIEqual, same},
        {spv::OpLogicalEqual, same},
        {spv::OpFOrdEqual, same},
        {spv::OpINotEqual, notSame},
        {spv::OpFUnordNotEqual, notSame},
        {spv::OpFOrdNotEqual, differsInOrder},
        {spv::OpFUnordEqual, [](In in) { return ~differsInOrder(in); }},
        {spv::OpSLessThan, below},
        {spv::OpFOrdLessThan, below},
        {spv::OpSLessThanEqual, atMost},
        {spv::OpFOrdLessThanEqual, atMost},
        {spv::OpSGreaterThan, above},
        {spv::OpFOrdGreaterThan, above},
        {spv::OpSGreaterThanEqual, atLeast},
        {spv::OpFOrdGreaterThanEqual, atLeast},
        {spv::OpULessThan, [](In in) { return less(in.asUnsigned(0), in[1]); }},
        {spv::OpULessThanEqual, [](In in) { return lessOrEqual(in.asUnsigned(0), in[1]); }},
        {spv::OpUGreaterThan, [](In in) { return less(in.asUnsigned(1), in[0]); }},
        {spv::OpUGreaterThanEqual, [](In in) { return lessOrEqual(in.asUnsigned(1), in[0]); }},
        {spv::OpFUnordLessThan, [](In in) { return ~lessOrEqual(in[1], in[0]); }},
        {spv::OpFUnordLessThanEqual, [](In in) { return ~less(in[1], in[0]); }},
        {spv::OpFUnordGreaterThan, [](In in) { return ~lessOrEqual(in[0], in[1]); }},
        {spv::OpFUnordGreaterThanEqual, [](In in) { return ~less(in[0], in[1]); }},
        {spv::OpIsNan, [](In in) { return callWith("isnan", {in[0]}); }},
        {spv::OpIsInf, [](In in) { return callWith("isinf", {in[0]}); }},
    };
}

} // namespace

Rules arithmeticRules() {
    Rules rules = numberRules();
    rules.merge(bitRules());
    rules.merge(comparisonRules());
    return rules;
}

} // namespace reticle
