// The operands for which SPIR-V and GLSL.std.450 leave a result undefined, where the arithmetic itself would
// not show it, or would not show which function was called.
#include "interpreter/probing/anomaly.h"
#include "interpreter/probing/probing.h"
#include "interpreter/semantics/linear_algebra.h"

#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

using Components = std::span<const Rvalue>;

struct OperandRule {
    size_t first = 0; // Its arguments are these operands of the instruction,
    size_t count = 1;
    size_t carrier = 0; // and this one of them is probed.
    Probe::Kind kind = Probe::Kind::Domain;
    std::string text;
    std::function<Rvalue(Components)> isFault;
    bool takesWhole = false; // Else it is asked about one component at a time.
    Type::Kind sign = Type::Kind::Signed;
};

Rvalue isZero(const Rvalue& value) {
    return equal(value, numberLike(value, 0));
}

std::optional<OperandRule> ruleOfFunction(uint32_t function) {
    constexpr Probe::Kind domain = Probe::Kind::Domain;
    const auto clamp = [](Type::Kind sign) {
        return OperandRule{2,
                           3,
                           0,
                           domain,
                           "clamp({}, {}, {}) is undefined: its minimum is above its maximum",
                           [](Components x) { return less(x[2], x[1]); },
                           false,
                           sign};
    };
    switch (function) {
    case GLSLstd450Pow:
        return OperandRule{
            2,
            2,
            0,
            domain,
            "pow({}, {}) is undefined: the base must not be negative, nor both be 0",
            [](Components x) { return less(x[0], numberLike(x[0], 0)) | (isZero(x[0]) & isZero(x[1])); }};
    case GLSLstd450Atan2:
        return OperandRule{2, 2, 0, domain, "atan({}, {}) is undefined: both are 0", [](Components x) {
                               return isZero(x[0]) & isZero(x[1]);
                           }};
    case GLSLstd450SmoothStep:
        return OperandRule{2,
                           3,
                           2,
                           domain,
                           "smoothstep({}, {}, {}) is undefined: its first edge must be below its second",
                           [](Components x) { return lessOrEqual(x[1], x[0]); }};
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
    case GLSLstd450SClamp: return clamp(Type::Kind::Signed);
    case GLSLstd450UClamp: return clamp(Type::Kind::Unsigned);
    case GLSLstd450Normalize:
        return OperandRule{2,
                           1,
                           0,
                           domain,
                           "normalize({}) is NaN: the length is 0",
                           [](Components x) { return isZero(dot(x[0], x[0])); },
                           true};
    case GLSLstd450MatrixInverse:
        return OperandRule{2,
                           1,
                           0,
                           domain,
                           "inverse() is undefined: the matrix is singular",
                           [](Components x) { return isZero(determinant(x[0])); },
                           true};
    default: return std::nullopt;
    }
}

OperandRule conversionRule(const Type& to, bool isSigned) {
    const double end = std::ldexp(1, static_cast<int>(to.bits) - (isSigned ? 1 : 0));
    const Type& named = numericType(isSigned ? Type::Kind::Signed : Type::Kind::Unsigned, to.bits);
    return {0,
            1,
            0,
            Probe::Kind::Overflow,
            fmt::format("{{}} does not fit {}, so the conversion is undefined", toString(named)),
            [=](Components x) {
                const Rvalue whole = apply(Opcode::Trunc, {widen(x[0])});
                return ~(lessOrEqual(numberLike(whole, isSigned ? -end : 0), whole) &
                         less(whole, numberLike(whole, end)));
            }};
}

OperandRule bitFieldRule(size_t first, uint32_t bits) {
    return {first,
            2,
            0,
            Probe::Kind::Domain,
            fmt::format("a bit field from bit {{}}, {{}} bits wide, does not lie within {} bits", bits),
            [=](Components x) {
                const Rvalue offset = convert(x[0], uintType());
                const Rvalue count = convert(x[1], uintType());
                return less(numberLike(offset, bits), maximum(maximum(offset, count), offset + count));
            }};
}

Rvalue isBeyond(const Rvalue& index, uint32_t count) {
    const Rvalue number = withSign(index, Type::Kind::Unsigned);
    return lessOrEqual(numberLike(number, count), number);
}

std::optional<OperandRule> ruleOf(Lowering& lowering, const SpirvInstruction& in) {
    const auto division = [](const char* sign, Type::Kind kind) {
        return OperandRule{0,
                           2,
                           1,
                           Probe::Kind::DivisionByZero,
                           fmt::format("{{}} {} {{}} is undefined: the divisor is 0", sign),
                           [](Components x) { return isZero(x[1]); },
                           false,
                           kind};
    };
    const auto result = [&]() -> const Type& { return lowering.type(in.type).scalar(); };
    const auto shift = [&](const char* sign) {
        const uint32_t bits = result().bits;
        return OperandRule{
            0,
            2,
            1,
            Probe::Kind::Overflow,
            fmt::format("{{}} {} {{}} is undefined: the shift must be from 0 to {}", sign, bits - 1),
            [=](Components x) { return isBeyond(x[1], bits); },
            false,
            Type::Kind::Void};
    };
    const auto component = [&](size_t at) {
        const uint32_t count = lowering.value(in[0]).components();
        return OperandRule{at,
                           1,
                           0,
                           Probe::Kind::OutOfBounds,
                           fmt::format("index {{}} is outside a vector of {} components", count),
                           [=](Components x) { return isBeyond(x[0], count); }};
    };
    switch (in.opcode) {
    case spv::OpExtInst:
        return lowering.module.setOf(in) == InstructionSet::Glsl ? ruleOfFunction(in[1]) : std::nullopt;
    case spv::OpSDiv: return division("/", Type::Kind::Signed);
    case spv::OpUDiv: return division("/", Type::Kind::Unsigned);
    case spv::OpSRem:
    case spv::OpSMod: return division("%", Type::Kind::Signed);
    case spv::OpUMod: return division("%", Type::Kind::Unsigned);
    case spv::OpFRem:
    case spv::OpFMod:
        return OperandRule{
            0, 2, 0, Probe::Kind::Domain, "mod({}, {}) is NaN: the divisor is 0", [](Components x) {
                return isZero(x[1]);
            }};
    case spv::OpShiftLeftLogical: return shift("<<");
    case spv::OpShiftRightLogical:
    case spv::OpShiftRightArithmetic: return shift(">>");
    case spv::OpConvertFToS: return conversionRule(result(), true);
    case spv::OpConvertFToU: return conversionRule(result(), false);
    case spv::OpBitFieldInsert: return bitFieldRule(2, result().bits);
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract: return bitFieldRule(1, result().bits);
    case spv::OpVectorExtractDynamic: return component(1);
    case spv::OpVectorInsertDynamic: return component(2);
    default: return std::nullopt;
    }
}

// The one signed quotient that does not fit.
Rvalue probeQuotient(const Rvalue& dividend, const Rvalue& divisor) {
    const Rvalue least =
        fromBits(*dividend.builder, dividend.scalar(), uint64_t{1} << (dividend.scalar().bits - 1));
    return probed(divisor, equal(dividend, least) & equal(divisor, numberLike(divisor, -1)),
                  {Probe::Kind::Overflow, "the quotient of {} and {} does not fit"},
                  std::array{dividend, divisor});
}

} // namespace

bool isProbing(Lowering& lowering) {
    return lowering.builder.probes() && !lowering.calls.empty();
}

Rvalue probed(const Rvalue& scalar, const Rvalue& fault, Probe probe, std::span<const Rvalue> details,
              std::span<const Word> trailing) {
    if (fault.knownBits() == 0 && probe.kind != Probe::Kind::UnsetOutput)
        return scalar;
    Builder& builder = *scalar.builder;
    std::vector<Word> operands{{}, fault.words[0]};
    for (const Rvalue& detail : details) {
        probe.details.push_back(detail.type);
        operands.insert(operands.end(), detail.words.begin(), detail.words.end());
    }
    operands.insert(operands.end(), trailing.begin(), trailing.end());
    probe.bits = scalar.type->bits;
    std::vector<Probe>& all = builder.probes()->all;
    const Operation operation{.opcode = Opcode::Probe, .immediate = static_cast<uint32_t>(all.size())};
    all.push_back(std::move(probe));
    Rvalue result = scalar;
    for (Word& word :
         std::span(result.words).last(scalar.type->kind == Type::Kind::Float ? 1 : result.words.size())) {
        operands[0] = word;
        word = builder.emit(operation, operands, 1);
    }
    return result;
}

std::optional<ProbedOperand> probeOperands(Lowering& lowering, const SpirvInstruction& instruction) {
    const std::optional<OperandRule> rule =
        isProbing(lowering) ? ruleOf(lowering, instruction) : std::nullopt;
    if (!rule)
        return std::nullopt;
    std::vector<Rvalue> arguments;
    for (size_t index = 0; index < rule->count; ++index) {
        const Rvalue argument = probeConstant(lowering, lowering.value(instruction[rule->first + index]));
        arguments.push_back(rule->sign == Type::Kind::Void ? argument : withSign(argument, rule->sign));
    }
    const Rvalue& carrier = arguments[rule->carrier];
    const bool isSignedDivision =
        rule->kind == Probe::Kind::DivisionByZero && rule->sign == Type::Kind::Signed;
    const Rvalue value = generate(*carrier.type, carrier.components(), [&](uint32_t component) {
        std::vector<Rvalue> x = arguments;
        for (Rvalue& argument : x)
            argument = rule->takesWhole ? argument : argument[component];
        const bool isShown = x[0].type->kind != Type::Kind::Matrix;
        const Rvalue checked = probed(carrier[component], rule->isFault(x), {rule->kind, rule->text},
                                      isShown ? x : Components());
        const bool canBeMinusOne = isSignedDivision && x[1].knownBits().value_or(~0U) > INT8_MAX;
        return canBeMinusOne ? probeQuotient(x[0], checked) : checked;
    });
    const size_t index = rule->first + rule->carrier;
    return ProbedOperand{index, value.as(*lowering.value(instruction[index]).type)};
}

Rvalue probeConstant(Lowering& lowering, Rvalue value) {
    if (!isProbing(lowering) || !value.type->isNumeric() || value.scalar().kind != Type::Kind::Float)
        return value;
    return generate(*value.type, value.components(), [&](uint32_t component) {
        const Rvalue scalar = value[component];
        const bool isNan = classOfFloat(lowering.builder.knownBits(scalar.words.back()).value_or(0),
                                        scalar.type->bits) == FloatClass::Nan;
        return probed(scalar, fromBits(lowering.builder, boolType(), isNan ? 1 : 0),
                      {Probe::Kind::ConstantNan,
                       "a constant here is NaN, as written or as the compiler worked it out"});
    });
}

} // namespace reticle
