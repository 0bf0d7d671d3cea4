// The formulas are those of the GLSL.std.450 specification.
#include "interpreter/semantics/functions.h"
#include "interpreter/semantics/images.h"
#include "interpreter/semantics/linear_algebra.h"

#include <bit>
#include <limits>
#include <numbers>

namespace reticle {
namespace {

using Takes = BuiltInFunction::Takes;

template <Opcode opcode>
Rvalue unaryFunction(Arguments x) {
    return apply(opcode, {x[0]});
}

template <Opcode opcode>
Rvalue binaryFunction(Arguments x) {
    return apply(opcode, {x[0], x[1]});
}

template <DerivativeKind kind>
Rvalue derivativeFunction(Arguments x) {
    return derivative(x[0], kind);
}

template <DerivativeKind across, DerivativeKind down>
Rvalue widthFunction(Arguments x) {
    return derivativeWidth(x[0], across, down);
}

// Picks between two numbers, component by component.
Rvalue choose(const Rvalue& condition, const Rvalue& whenTrue, const Rvalue& whenFalse) {
    return select(condition, splat(whenTrue, *condition.type), splat(whenFalse, *condition.type));
}

Rvalue clamp(const Rvalue& x, const Rvalue& low, const Rvalue& high) {
    return minimum(maximum(x, low), high);
}

Rvalue signOf(Arguments x) {
    const Rvalue zero = numberLike(x[0], 0);
    const Rvalue negativeOrZero = choose(less(x[0], zero), numberLike(x[0], -1), zero);
    return choose(less(zero, x[0]), numberLike(x[0], 1), negativeOrZero);
}

bool isMultipliedOut(const Rvalue& exponent) {
    const std::optional<uint32_t> bits = convert(exponent, floatType()).knownBits();
    const float value = std::bit_cast<float>(bits.value_or(0));
    return value == 1 || value == 2 || value == 4;
}

// GPUs compute exp2(y * log2(x)), so a negative base gives NaN even for a whole exponent. But drivers turn a
// constant exponent of 1, 2 or 4 into products, and many shaders rely on that.
Rvalue power(Arguments x) {
    const Rvalue result = apply(Opcode::Pow, {x[0], x[1]});
    const auto guard = [](const Rvalue& base, const Rvalue& exponent, const Rvalue& value) {
        const Rvalue nan = numberLike(base, std::numeric_limits<double>::quiet_NaN());
        return isMultipliedOut(exponent) ? value : select(less(base, numberLike(base, 0)), nan, value);
    };
    if (result.type->isScalar())
        return guard(x[0], x[1], result);
    const Rvalue bases = splat(x[0], *result.type);
    const Rvalue exponents = splat(x[1], *result.type);
    return generateVector(result.components(), [&](uint32_t index) {
        return guard(bases[index], exponents[index], result[index]);
    });
}

Rvalue mix(Arguments x) {
    if (&x[2].scalar() == &boolType())
        return select(x[2], x[1], x[0]);
    const Rvalue kept = x[0] * (1 - x[2]);
    return kept + x[1] * x[2];
}

// Halves go through doubles, since a float's own rounding could make a tie for the second one.
Rvalue fusedMultiplyAdd(Arguments x) {
    const Type& scalar = x[0].scalar();
    const Type& wide = scalar.bits == 16 ? numericType(Type::Kind::Float, 64) : scalar;
    return convert(apply(Opcode::Fma, {convert(x[0], wide), convert(x[1], wide), convert(x[2], wide)}),
                   scalar);
}

Rvalue smoothstep(Arguments x) {
    const Rvalue span = x[1] - x[0];
    const Rvalue t = clamp((x[2] - x[0]) / span, numberLike(span, 0), numberLike(span, 1));
    const Rvalue square = t * t;
    return square * (3 - 2 * t);
}

Rvalue refract(Arguments x) {
    const Rvalue& incident = x[0];
    const Rvalue& normal = x[1];
    const Rvalue eta = convert(x[2], incident.scalar());
    const Rvalue cosine = dot(normal, incident);
    const Rvalue sineSquared = 1 - cosine * cosine;
    const Rvalue k = 1 - eta * eta * sineSquared;
    const Rvalue root = apply(Opcode::Sqrt, {k});
    const Rvalue alongNormal = (eta * cosine + root) * normal;
    const Rvalue refracted = eta * incident - alongNormal;
    return select(less(k, numberLike(k, 0)), splat(numberLike(k, 0), *refracted.type), refracted);
}

Rvalue faceForward(Arguments x) {
    const Rvalue facing = less(dot(x[2], x[1]), numberLike(x[0], 0));
    return select(facing, x[0], -x[0]);
}

std::vector<BuiltInFunction> elementaryFunctions() {
    return {
        {"radians", 1, Takes::Floats, [](Arguments x) { return std::numbers::pi / 180 * x[0]; }},
        {"degrees", 1, Takes::Floats, [](Arguments x) { return 180 / std::numbers::pi * x[0]; }},
        {"sin", 1, Takes::Floats, unaryFunction<Opcode::Sin>},
        {"cos", 1, Takes::Floats, unaryFunction<Opcode::Cos>},
        {"tan", 1, Takes::Floats, unaryFunction<Opcode::Tan>},
        {"asin", 1, Takes::Floats, unaryFunction<Opcode::Asin>},
        {"acos", 1, Takes::Floats, unaryFunction<Opcode::Acos>},
        {"atan", 1, Takes::Floats, unaryFunction<Opcode::Atan>},
        {"atan", 2, Takes::Floats, binaryFunction<Opcode::Atan2>},
        {"sinh", 1, Takes::Floats, unaryFunction<Opcode::Sinh>},
        {"cosh", 1, Takes::Floats, unaryFunction<Opcode::Cosh>},
        {"tanh", 1, Takes::Floats, unaryFunction<Opcode::Tanh>},
        {"asinh", 1, Takes::Floats, unaryFunction<Opcode::Asinh>},
        {"acosh", 1, Takes::Floats, unaryFunction<Opcode::Acosh>},
        {"atanh", 1, Takes::Floats, unaryFunction<Opcode::Atanh>},
        {"pow", 2, Takes::Floats, power},
        {"exp", 1, Takes::Floats, unaryFunction<Opcode::Exp>},
        {"log", 1, Takes::Floats, unaryFunction<Opcode::Log>},
        {"exp2", 1, Takes::Floats, unaryFunction<Opcode::Exp2>},
        {"log2", 1, Takes::Floats, unaryFunction<Opcode::Log2>},
        {"sqrt", 1, Takes::Floats, unaryFunction<Opcode::Sqrt>},
        {"inversesqrt", 1, Takes::Floats,
         [](Arguments x) { return numberLike(x[0], 1) / apply(Opcode::Sqrt, {x[0]}); }},
    };
}

std::vector<BuiltInFunction> commonFunctions() {
    return {
        {"abs", 1, Takes::AlikeNumbers, [](Arguments x) { return absolute(x[0]); }},
        {"sign", 1, Takes::AlikeNumbers, signOf},
        {"floor", 1, Takes::Floats, unaryFunction<Opcode::Floor>},
        {"ceil", 1, Takes::Floats, unaryFunction<Opcode::Ceil>},
        {"trunc", 1, Takes::Floats, unaryFunction<Opcode::Trunc>},
        {"round", 1, Takes::Floats, unaryFunction<Opcode::RoundEven>},
        {"roundEven", 1, Takes::Floats, unaryFunction<Opcode::RoundEven>},
        {"fract", 1, Takes::Floats, [](Arguments x) { return x[0] - apply(Opcode::Floor, {x[0]}); }},
        {"mod", 2, Takes::Floats, [](Arguments x) { return modulo(x[0], x[1]); }},
        {"min", 2, Takes::AlikeNumbers, binaryFunction<Opcode::Min>},
        {"max", 2, Takes::AlikeNumbers, binaryFunction<Opcode::Max>},
        {"clamp", 3, Takes::AlikeNumbers, [](Arguments x) { return clamp(x[0], x[1], x[2]); }},
        {"mix", 3, Takes::Floats, mix},
        {"step", 2, Takes::Floats,
         [](Arguments x) { return choose(less(x[1], x[0]), numberLike(x[0], 0), numberLike(x[0], 1)); }},
        {"smoothstep", 3, Takes::Floats, smoothstep},
        {"isnan", 1, Takes::Floats, [](Arguments x) { return ~equal(x[0], x[0]); }},
        {"isinf", 1, Takes::Floats,
         [](Arguments x) {
             return equal(absolute(x[0]), numberLike(x[0], std::numeric_limits<double>::infinity()));
         }},
        {"fma", 3, Takes::Floats, fusedMultiplyAdd},
        {"ldexp", 2, Takes::AsGiven,
         [](Arguments x) {
             return apply(Opcode::Ldexp, {x[0], convert(x[1], x[0].scalar())});
         }},
        {"lessThan", 2, Takes::AlikeNumbers, binaryFunction<Opcode::Less>},
        {"lessThanEqual", 2, Takes::AlikeNumbers, binaryFunction<Opcode::LessOrEqual>},
        {"greaterThan", 2, Takes::AlikeNumbers, [](Arguments x) { return less(x[1], x[0]); }},
        {"greaterThanEqual", 2, Takes::AlikeNumbers, [](Arguments x) { return lessOrEqual(x[1], x[0]); }},
        {"equal", 2, Takes::AlikeNumbers, binaryFunction<Opcode::Equal>},
        {"notEqual", 2, Takes::AlikeNumbers, [](Arguments x) { return ~equal(x[0], x[1]); }},
        {"any", 1, Takes::AsGiven, [](Arguments x) { return reduce(Opcode::Or, convert(x[0], boolType())); }},
        {"all", 1, Takes::AsGiven,
         [](Arguments x) { return reduce(Opcode::And, convert(x[0], boolType())); }},
        {"not", 1, Takes::AsGiven, [](Arguments x) { return ~convert(x[0], boolType()); }},
    };
}

std::vector<BuiltInFunction> geometricFunctions() {
    using enum DerivativeKind;
    return {
        {"length", 1, Takes::Floats, [](Arguments x) { return length(x[0]); }},
        {"distance", 2, Takes::Floats, [](Arguments x) { return length(x[0] - x[1]); }},
        {"dot", 2, Takes::Floats, [](Arguments x) { return dot(x[0], x[1]); }},
        {"cross", 2, Takes::Floats, [](Arguments x) { return cross(x[0], x[1]); }},
        {"normalize", 1, Takes::Floats, [](Arguments x) { return x[0] / length(x[0]); }},
        {"faceforward", 3, Takes::Floats, faceForward},
        {"reflect", 2, Takes::Floats, [](Arguments x) { return x[0] - 2 * dot(x[1], x[0]) * x[1]; }},
        {"refract", 3, Takes::Floats, refract},
        {"matrixCompMult", 2, Takes::Floats, binaryFunction<Opcode::Multiply>},
        {"outerProduct", 2, Takes::Floats, [](Arguments x) { return outerProduct(x[0], x[1]); }},
        {"transpose", 1, Takes::Floats, [](Arguments x) { return transpose(x[0]); }},
        {"determinant", 1, Takes::Floats, [](Arguments x) { return determinant(x[0]); }},
        {"inverse", 1, Takes::Floats, [](Arguments x) { return inverse(x[0]); }},
        {"dFdx", 1, Takes::Floats, derivativeFunction<FineX>},
        {"dFdy", 1, Takes::Floats, derivativeFunction<FineY>},
        {"fwidth", 1, Takes::Floats, widthFunction<FineX, FineY>},
        {"dFdxFine", 1, Takes::Floats, derivativeFunction<FineX>},
        {"dFdyFine", 1, Takes::Floats, derivativeFunction<FineY>},
        {"fwidthFine", 1, Takes::Floats, widthFunction<FineX, FineY>},
        {"dFdxCoarse", 1, Takes::Floats, derivativeFunction<CoarseX>},
        {"dFdyCoarse", 1, Takes::Floats, derivativeFunction<CoarseY>},
        {"fwidthCoarse", 1, Takes::Floats, widthFunction<CoarseX, CoarseY>},
    };
}

} // namespace

std::vector<BuiltInFunction> mathFunctions() {
    std::vector<BuiltInFunction> functions;
    for (const auto family : {elementaryFunctions, commonFunctions, geometricFunctions})
        for (const BuiltInFunction& function : family())
            functions.push_back(function);
    return functions;
}

} // namespace reticle
