// GLSL.std.450. Most of it is GLSL's built-in functions under other names.
#include "interpreter/lower/instructions/rules.h"
#include "interpreter/lower/marking.h"
#include "interpreter/lower/stage_io.h"
#include "interpreter/semantics/functions.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <limits>

namespace reticle {
namespace {

constexpr size_t firstArgument = 2;

struct GlslFunction {
    std::string_view name;
    Type::Kind sign = Type::Kind::Signed;
};

const std::unordered_map<uint32_t, GlslFunction>& glslFunctions() {
    constexpr Type::Kind u = Type::Kind::Unsigned;
    // clang-format off
    static const std::unordered_map<uint32_t, GlslFunction> functions{
        {GLSLstd450Round, {"round"}}, {GLSLstd450RoundEven, {"roundEven"}}, {GLSLstd450Trunc, {"trunc"}},
        {GLSLstd450FAbs, {"abs"}}, {GLSLstd450SAbs, {"abs"}}, {GLSLstd450FSign, {"sign"}},
        {GLSLstd450SSign, {"sign"}}, {GLSLstd450Floor, {"floor"}}, {GLSLstd450Ceil, {"ceil"}},
        {GLSLstd450Fract, {"fract"}}, {GLSLstd450Radians, {"radians"}}, {GLSLstd450Degrees, {"degrees"}},
        {GLSLstd450Sin, {"sin"}}, {GLSLstd450Cos, {"cos"}}, {GLSLstd450Tan, {"tan"}},
        {GLSLstd450Asin, {"asin"}}, {GLSLstd450Acos, {"acos"}}, {GLSLstd450Atan, {"atan"}},
        {GLSLstd450Sinh, {"sinh"}}, {GLSLstd450Cosh, {"cosh"}}, {GLSLstd450Tanh, {"tanh"}},
        {GLSLstd450Asinh, {"asinh"}}, {GLSLstd450Acosh, {"acosh"}}, {GLSLstd450Atanh, {"atanh"}},
        {GLSLstd450Atan2, {"atan"}}, {GLSLstd450Pow, {"pow"}}, {GLSLstd450Exp, {"exp"}},
        {GLSLstd450Log, {"log"}}, {GLSLstd450Exp2, {"exp2"}}, {GLSLstd450Log2, {"log2"}},
        {GLSLstd450Sqrt, {"sqrt"}}, {GLSLstd450InverseSqrt, {"inversesqrt"}},
        {GLSLstd450Determinant, {"determinant"}}, {GLSLstd450MatrixInverse, {"inverse"}},
        {GLSLstd450FMin, {"min"}}, {GLSLstd450NMin, {"min"}}, {GLSLstd450SMin, {"min"}},
        {GLSLstd450UMin, {"min", u}}, {GLSLstd450FMax, {"max"}}, {GLSLstd450NMax, {"max"}},
        {GLSLstd450SMax, {"max"}}, {GLSLstd450UMax, {"max", u}}, {GLSLstd450FClamp, {"clamp"}},
        {GLSLstd450NClamp, {"clamp"}}, {GLSLstd450SClamp, {"clamp"}}, {GLSLstd450UClamp, {"clamp", u}},
        {GLSLstd450FMix, {"mix"}}, {GLSLstd450Step, {"step"}}, {GLSLstd450SmoothStep, {"smoothstep"}},
        {GLSLstd450Fma, {"fma"}}, {GLSLstd450Ldexp, {"ldexp"}},
        {GLSLstd450PackSnorm4x8, {"packSnorm4x8"}}, {GLSLstd450UnpackSnorm4x8, {"unpackSnorm4x8"}},
        {GLSLstd450PackUnorm4x8, {"packUnorm4x8"}}, {GLSLstd450UnpackUnorm4x8, {"unpackUnorm4x8"}},
        {GLSLstd450PackSnorm2x16, {"packSnorm2x16"}}, {GLSLstd450UnpackSnorm2x16, {"unpackSnorm2x16"}},
        {GLSLstd450PackUnorm2x16, {"packUnorm2x16"}}, {GLSLstd450UnpackUnorm2x16, {"unpackUnorm2x16"}},
        {GLSLstd450PackHalf2x16, {"packHalf2x16"}}, {GLSLstd450UnpackHalf2x16, {"unpackHalf2x16"}},
        {GLSLstd450PackDouble2x32, {"packDouble2x32"}}, {GLSLstd450UnpackDouble2x32, {"unpackDouble2x32"}},
        {GLSLstd450Length, {"length"}}, {GLSLstd450Distance, {"distance"}}, {GLSLstd450Cross, {"cross"}},
        {GLSLstd450Normalize, {"normalize"}}, {GLSLstd450FaceForward, {"faceforward"}},
        {GLSLstd450Reflect, {"reflect"}}, {GLSLstd450Refract, {"refract"}},
        {GLSLstd450FindILsb, {"findLSB"}}, {GLSLstd450FindSMsb, {"findMSB"}},
        {GLSLstd450FindUMsb, {"findMSB", u}},
    };
    // clang-format on
    return functions;
}

// The fraction and the whole part, both with the number's sign.
std::array<Rvalue, 2> splitFraction(const Rvalue& number) {
    const Rvalue whole = apply(Opcode::Trunc, {number});
    const Rvalue one = numberLike(number, 1);
    const Rvalue isInfinite =
        equal(absolute(number), numberLike(number, std::numeric_limits<double>::infinity()));
    return {select(isInfinite, one / number, apply(Opcode::Remainder, {number, one})), whole};
}

std::array<Rvalue, 2> splitExponent(const Rvalue& number, const Type& exponent) {
    return {apply(Opcode::Mantissa, {number}), convert(apply(Opcode::Exponent, {number}), exponent.scalar())};
}

Rvalue storeSecond(const Operands& in, const std::array<Rvalue, 2>& parts) {
    const Pointer target = in.pointer(firstArgument + 1);
    assignThrough(in.lowering, target, parts[1].as(target.place.type()));
    return parts[0];
}

} // namespace

Rvalue lowerGlslInstruction(const Operands& in) {
    if (const auto function = glslFunctions().find(in.literal(1)); function != glslFunctions().end()) {
        if (const std::shared_ptr<Probes>& probes = in.builder().probes())
            probes->functions[function->first] = function->second.name;
        std::vector<Rvalue> arguments = in.from(firstArgument);
        for (Rvalue& argument : arguments)
            argument = withSign(argument, function->second.sign);
        // findLSB and findMSB give an int, and the instructions a number as wide as their operand.
        const Rvalue result = callBuiltIn(function->second.name, arguments);
        markOperands(in.lowering, function->second.name, arguments);
        return result.scalar().isInteger() ? convert(result, in.type().scalar()) : result;
    }
    switch (in.literal(1)) {
    case GLSLstd450Modf: return storeSecond(in, splitFraction(in[firstArgument]));
    case GLSLstd450ModfStruct: return compose(in.type(), splitFraction(in[firstArgument]));
    case GLSLstd450Frexp:
        return storeSecond(in, splitExponent(in[firstArgument], in.pointer(firstArgument + 1).place.type()));
    case GLSLstd450FrexpStruct:
        return compose(in.type(), splitExponent(in[firstArgument], in.type().part(1)));
    case GLSLstd450InterpolateAtCentroid: return loadPlane(in.pointer(firstArgument), InputPlane::Centroid);
    case GLSLstd450InterpolateAtOffset:
        return interpolateAtOffset(in.pointer(firstArgument), in[firstArgument + 1]);
    case GLSLstd450InterpolateAtSample:
        return interpolateAtSample(in.pointer(firstArgument), in[firstArgument + 1],
                                   in.lowering.options.samples);
    default: fail("unsupported", "instruction {} of GLSL.std.450 is not supported", in.literal(1));
    }
}

} // namespace reticle
