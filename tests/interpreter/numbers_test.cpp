// Inputs come from a buffer, so that the kernels compute the results and no compiler does.
#include "tests/interpreter/running.h"

#include <climits>
#include <cmath>
#include <numbers>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::IsNan;
using testing::Pointwise;
using Ints = std::vector<int32_t>;
using Reals = std::vector<float>;

TEST(Numbers, IntegerDivisionNeverTraps) {
    const Ints inputs{INT_MIN, -1, 7, 0, -7, 2};
    EXPECT_THAT(evaluate("x / y", inputs), ElementsAre(INT_MIN, 0, -1, 0, -3, 0));
    EXPECT_THAT(evaluate("uint(x) / uint(y)", inputs), ElementsAre(0, 613566756, -1, 0, 2147483644, 0));
    // OpSMod takes the sign of the divisor.
    EXPECT_THAT(evaluate("x % y", inputs), ElementsAre(0, 6, testing::_, 0, 1, INT_MIN + 2));
    EXPECT_THAT(runShader(computeShader("void main() { int a = 1 << 31, b = -1, zero = 0; "
                                        "ints[0] = a / b; ints[1] = b / zero; }"),
                          Ints(2)),
                ElementsAre(INT_MIN, -1));
}

TEST(Numbers, BitFunctionsHoldAtTheEdges) {
    const Ints inputs{0, -1, INT_MIN, INT_MAX, 0x50};
    EXPECT_THAT(evaluate("findMSB(x)", inputs), ElementsAre(-1, -1, 30, 30, 6));
    EXPECT_THAT(evaluate("findMSB(uint(x))", inputs), ElementsAre(-1, 31, 31, 30, 6));
    EXPECT_THAT(evaluate("findLSB(x)", inputs), ElementsAre(-1, 0, 31, 0, 4));
    EXPECT_THAT(evaluate("bitCount(x)", inputs), ElementsAre(0, 32, 1, 31, 2));
    EXPECT_THAT(evaluate("bitfieldReverse(x)", inputs), ElementsAre(0, -1, 1, -2, 0x0a000000));
    EXPECT_THAT(evaluate("bitfieldExtract(x, 4, 3)", inputs), ElementsAre(0, -1, 0, -1, -3));
    EXPECT_THAT(evaluate("bitfieldExtract(-2, 0, x)", Ints{0, 1, 32}), ElementsAre(0, 0, -2));
    EXPECT_THAT(evaluate("bitfieldInsert(8, -1, 0, x)", Ints{0, 2, 32}), ElementsAre(8, 11, -1));
    EXPECT_THAT(evaluate("x >> 31", inputs), ElementsAre(0, -1, -1, 0, 0));
}

TEST(Numbers, RoundingAndPackingFollowTheSpecification) {
    const Reals inputs{-2.5F, -0.25F, 0.5F, 1.5F, 1e20F};
    EXPECT_THAT(evaluate("roundEven(x)", inputs), ElementsAre(-2, 0, 0, 2, 1e20F));
    EXPECT_THAT(evaluate("fract(x)", inputs), ElementsAre(0.5, 0.75, 0.5, 0.5, 0));
    EXPECT_THAT(evaluate("mod(x, 2.0)", inputs), ElementsAre(1.5, 1.75, 0.5, 1.5, 0));
    EXPECT_THAT(evaluate("smoothstep(0.0, 2.0, x)", inputs), ElementsAre(0, 0, 0.15625, 0.84375, 1));
    EXPECT_THAT(evaluate("packSnorm4x8(vec4(x, 0, 0, 0))", inputs), ElementsAre(0x81, 0xe0, 64, 127, 127));
    EXPECT_THAT(evaluate("packHalf2x16(vec2(x, 0))", inputs),
                ElementsAre(0xc100, 0xb400, 0x3800, 0x3e00, 0x7c00));
    EXPECT_THAT(evaluate("int(x)", Reals{-1.9F, 1e20F, -1e20F, NAN}), ElementsAre(-1, 0x1p31F, -0x1p31F, 0));
}

TEST(Numbers, PowOfANegativeBaseIsNanUnlessDriversMultiplyItOut) {
    EXPECT_THAT(evaluate("pow(x, y)", Reals{-3, 2}), ElementsAre(IsNan(), 0.125));
    EXPECT_THAT(evaluate("pow(x, 2.0)", Reals{-3, 2}), ElementsAre(9, 4));
    EXPECT_THAT(evaluate("pow(vec2(x), vec2(3, 4)).x", Reals{-3, 2}), ElementsAre(IsNan(), 8));
    EXPECT_THAT(evaluate("pow(vec2(x), vec2(3, 4)).y", Reals{-3, 2}), ElementsAre(81, 16));
}

struct Elementary {
    const char* expression;
    double (*exact)(double);
    float low;
    float high;
};

void expectWithinOneUlp(const Elementary& function, const Reals& inputs) {
    const Reals results = evaluate(function.expression, inputs);
    for (size_t index = 0; index < inputs.size(); ++index) {
        const double exact = function.exact(inputs[index]);
        ASSERT_NEAR(results[index], exact, std::abs(exact) * 0x1p-23)
            << function.expression << " at " << inputs[index];
    }
}

Reals evenlySpread(float low, float high) {
    Reals inputs(200);
    for (size_t index = 0; index < inputs.size(); ++index)
        inputs[index] = std::lerp(low, high, static_cast<float>(index) / 199);
    return inputs;
}

const std::vector<Elementary> elementaryFunctions{
    {"sin(x)", std::sin, -900, 900}, {"cos(x)", std::cos, -900, 900},
    {"tan(x)", std::tan, -9, 9},     {"asin(x)", std::asin, -1, 1},
    {"acos(x)", std::acos, -1, 1},   {"atan(x)", std::atan, -50, 50},
    {"sinh(x)", std::sinh, -80, 80}, {"cosh(x)", std::cosh, -80, 80},
    {"tanh(x)", std::tanh, -99, 99}, {"asinh(x)", std::asinh, -99, 99},
    {"acosh(x)", std::acosh, 1, 99}, {"atanh(x)", std::atanh, -0.99F, 0.99F},
    {"exp(x)", std::exp, -80, 80},   {"exp2(x)", std::exp2, -120, 120},
    {"log(x)", std::log, 1e-9F, 99}, {"log2(x)", std::log2, 1e-9F, 99},
    {"sqrt(x)", std::sqrt, 0, 1e9F}, {"sin(x)", std::sin, 0, 1e9F},
    {"cos(x)", std::cos, 0, 1e9F},
};

TEST(Numbers, ElementaryFunctionsAreWithinOneUlp) {
    for (const Elementary& function : elementaryFunctions)
        expectWithinOneUlp(function, evenlySpread(function.low, function.high));
}

TEST(Numbers, SineAndCosineHoldOverTheWholeRange) {
    Reals inputs;
    for (int exponent = -126; exponent <= 127; ++exponent)
        for (const float mantissa : {1.0F, -1.234567F, 1.5707964F, -1.9999999F})
            inputs.push_back(std::ldexp(mantissa, exponent));
    expectWithinOneUlp(elementaryFunctions[0], inputs);
    expectWithinOneUlp(elementaryFunctions[1], inputs);
    // The results nearest to zero are the first to suffer from a short value of pi.
    Reals nearZeros;
    for (int quarterTurns = 1; quarterTurns < 63'000'000; quarterTurns += 63'001)
        nearZeros.push_back(static_cast<float>(quarterTurns * std::numbers::pi / 2));
    expectWithinOneUlp(elementaryFunctions[0], nearZeros);
    expectWithinOneUlp(elementaryFunctions[1], nearZeros);
    EXPECT_THAT(evaluate("sin(x)", Reals{INFINITY, NAN, 0}), ElementsAre(IsNan(), IsNan(), 0));
}

// Folding uses the scalar kernels, which are the same on every CPU. So this pins the vector kernels' bits.
TEST(Numbers, VectorKernelsGiveTheBitsOfConstantFolding) {
    for (const Elementary& function : elementaryFunctions) {
        const Reals inputs = evenlySpread(function.low, function.high);
        std::string source = "void main() { float x;";
        for (size_t index = 0; index < inputs.size(); ++index)
            source += fmt::format("x = {:.9e}; floats[{}] = {};", inputs[index], index, function.expression);
        EXPECT_EQ(evaluate(function.expression, inputs), runShader(computeShader(source + "}"), inputs))
            << function.expression;
    }
}

TEST(Numbers, OnlyFmaSkipsTheRoundingOfAProduct) {
    const Reals inputs{1 + 0x1p-13F, 1 - 0x1p-13F};
    EXPECT_THAT(evaluate("x * y - 1.0", inputs), ElementsAre(0, 0));
    EXPECT_THAT(evaluate("fma(x, y, -1.0)", inputs), ElementsAre(-0x1p-26F, -0x1p-26F));
}

TEST(Numbers, MatricesAreColumnMajorInEveryShape) {
    const Reals x{1, 2};
    EXPECT_THAT(evaluate("(mat3x2(x, 2, 3, 4, 5, 6) * vec3(1, 10, 100)).x", x), ElementsAre(531, 532));
    EXPECT_THAT(evaluate("(vec2(1, 10) * mat3x2(1, 2, 3, 4, 5, x)).z", x), ElementsAre(15, 25));
    EXPECT_THAT(evaluate("(mat3x2(1, x, 3, 4, 5, 6) * mat2x3(1, 10, 100, 0, 0, 0))[0][1]", x),
                ElementsAre(641, 642));
    EXPECT_THAT(evaluate("transpose(outerProduct(vec4(1, 2, 3, x), vec2(5, 7)))[3][1]", x),
                ElementsAre(7, 14));
    EXPECT_THAT(evaluate("determinant(mat3(2, 0, 1, 1, 3, 0, 0, 1, x))", x), ElementsAre(7, 13));
    const std::string matrix = "mat4(x, 2, 0, 1, 0, 3, 1, 5, 4, 0, 1, 2, 1, 1, 7, 0)";
    EXPECT_THAT(
        evaluate(fmt::format("dot(inverse({0}) * ({0} * vec4(1, 2, 3, 4)), vec4(1, 5, 25, 125))", matrix), x),
        Pointwise(FloatNear(0.01F), Reals{586, 586}));
}

} // namespace
} // namespace reticle
