// SLEEF's "cinz" functions are within 1 ULP over the whole range, and give the same bits on every CPU.
#include "interpreter/ops/lanewise.h"

#include <sleef.h>

#include <cmath>
#include <cstring>
#include <numbers>

namespace reticle {

// sleef.h declares its AVX functions only when the whole file is compiled for AVX.
using FloatVector [[gnu::vector_size(4 * vectorLanes)]] = float;

#if defined(__x86_64__)
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define RETICLE_SLEEF(name, ...)                                                                             \
    extern "C" RETICLE_AVX2 FloatVector Sleef_cinz_##name##f8_u10avx(__VA_ARGS__);                           \
    struct Sleef##name {                                                                                     \
        static constexpr auto one = Sleef_cinz_##name##f1_u10purec;                                          \
        static constexpr auto many = Sleef_cinz_##name##f8_u10avx;                                           \
    }
#else
#define RETICLE_SLEEF(name, ...)                                                                             \
    struct Sleef##name {                                                                                     \
        static constexpr auto one = Sleef_cinz_##name##f1_u10purec;                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
#endif

RETICLE_SLEEF(sin, FloatVector);
RETICLE_SLEEF(cos, FloatVector);
RETICLE_SLEEF(tan, FloatVector);
RETICLE_SLEEF(asin, FloatVector);
RETICLE_SLEEF(acos, FloatVector);
RETICLE_SLEEF(atan, FloatVector);
RETICLE_SLEEF(atan2, FloatVector, FloatVector);
RETICLE_SLEEF(sinh, FloatVector);
RETICLE_SLEEF(cosh, FloatVector);
RETICLE_SLEEF(tanh, FloatVector);
RETICLE_SLEEF(asinh, FloatVector);
RETICLE_SLEEF(acosh, FloatVector);
RETICLE_SLEEF(atanh, FloatVector);
RETICLE_SLEEF(exp, FloatVector);
RETICLE_SLEEF(exp2, FloatVector);
RETICLE_SLEEF(log, FloatVector);
RETICLE_SLEEF(log2, FloatVector);
RETICLE_SLEEF(pow, FloatVector, FloatVector);

namespace {

#if defined(__x86_64__)
template <class Function, bool binary>
RETICLE_AVX2 void runSleefVectors(const Op& op, Lanes& lanes) {
    for (uint32_t rest = lanes.vectors; rest != 0; rest &= rest - 1) {
        const size_t first = size_t{vectorLanes} * std::countr_zero(rest);
        FloatVector a;
        std::memcpy(&a, lanes.row(op.in[0]) + first, sizeof a);
        if constexpr (binary) {
            FloatVector b;
            std::memcpy(&b, lanes.row(op.in[1]) + first, sizeof b);
            a = Function::many(a, b);
        } else {
            a = Function::many(a);
        }
        std::memcpy(lanes.row(op.result) + first, &a, sizeof a);
    }
}
#endif

template <class Function>
KernelSet fromSleef() {
    constexpr bool binary = std::is_invocable_v<decltype(Function::one), float, float>;
    KernelSet set;
    if constexpr (binary)
        set = laneByLane<Float32>([](float a, float b) { return Function::one(a, b); });
    else
        set = laneByLane<Float32>([](float a) { return Function::one(a); });
#if defined(__x86_64__)
    if (useAvx2())
        set[static_cast<size_t>(Domain::F32)].kernel = runSleefVectors<Function, binary>;
#endif
    return set;
}

// Sines are so common in shaders that they have a faster path. Working in doubles needs no branch, and the
// result is the correctly rounded one almost always, which hashes such as fract(sin(x) * 43758.5) need.
template <bool cosine>
struct Sine {
    using Wide = std::conditional_t<cosine, Sleefcos, Sleefsin>;
    static constexpr float fastRange = 1e8F;

    static float withinRange(float angle) {
        // Adding this rounds to an integer, which the low bits then hold.
        constexpr double rounder = 0x1.8p52;
        // The high part has 27 bits, so that its product with the number of half turns is exact.
        constexpr double piHigh = 0x1.921fb54p1;
        constexpr double piLow = 0x1.10b4611a62633p-29;
        const double x = angle;
        const double rounded = x * 0x1.45f306dc9c883p-2 + (cosine ? 0.5 : 0.0) + rounder;
        const double halfTurns = rounded - rounder - (cosine ? 0.5 : 0.0);
        const double r = x - halfTurns * piHigh - halfTurns * piLow;
        // Taylor's series to r^15, which is within 7e-12 for |r| <= pi/2, in Estrin's order.
        const double r2 = r * r;
        const double r4 = r2 * r2;
        const double low = (1 - r2 * (1.0 / 6)) + r4 * (1.0 / 120 - r2 * (1.0 / 5040));
        const double high =
            (1.0 / 362880 - r2 * (1.0 / 39916800)) + r4 * (1.0 / 6227020800 - r2 * (1.0 / 1307674368000));
        const double sine = r * (low + r4 * r4 * high);
        const uint64_t sign = std::bit_cast<uint64_t>(rounded) << 63;
        return static_cast<float>(std::bit_cast<double>(std::bit_cast<uint64_t>(sine) ^ sign));
    }

    static bool isInRange(float angle) { return std::abs(angle) <= fastRange; }
};

// The same for powers, as exp2(y * log2(x)).
struct Power {
    using Wide = Sleefpow;

    // Within 2e-12 of its size.
    static double logarithm(double x) {
        // x is a power of two times m, which is between the roots of 1/2 and 2.
        const auto bits = std::bit_cast<uint64_t>(x);
        const uint64_t exponent = (bits + (0x3ff0000000000000U - 0x3fe6a09e667f3bcdU)) >> 52;
        const auto m = std::bit_cast<double>(bits - ((exponent - 1023) << 52));
        // The series of 2 * atanh(s).
        const double s = (m - 1) / (m + 1);
        const double s2 = s * s;
        const double s4 = s2 * s2;
        const double low = (1 + s2 * (1.0 / 3)) + s4 * (1.0 / 5 + s2 * (1.0 / 7));
        const double high = (1.0 / 9 + s2 * (1.0 / 11)) + s4 * (1.0 / 13);
        return std::bit_cast<double>(exponent | 0x4330000000000000U) - (0x1p52 + 1023) +
               s * (2 * std::numbers::log2e) * (low + s4 * s4 * high);
    }

    // Taylor's series to r^9, which is within 1e-11.
    static double exponential(double z) {
        constexpr double rounder = 0x1.8p52;
        const double rounded = z + rounder;
        const double r = (z - (rounded - rounder)) * std::numbers::ln2;
        const double r2 = r * r;
        const double r4 = r2 * r2;
        const double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
        const double middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
        const double sum = low + r4 * (middle + r4 * (1.0 / 40320 + r * (1.0 / 362880)));
        return std::bit_cast<double>(std::bit_cast<uint64_t>(sum) + (std::bit_cast<uint64_t>(rounded) << 52));
    }

    static float withinRange(float x, float y) {
        constexpr double pastAnyFloat = 200;
        const double size = std::abs(x);
        double z = y * (logarithm(size) - (size == 0 ? 1e60 : 0));
        z = z < pastAnyFloat ? z : pastAnyFloat;
        z = z > -pastAnyFloat ? z : -pastAnyFloat;
        const auto power = std::bit_cast<uint32_t>(static_cast<float>(exponential(z)));
        const uint32_t isFraction = std::trunc(y) != y ? ~0U : 0U;
        const uint32_t isOdd = std::trunc(y * 0.5F) * 2 != y ? ~isFraction : 0U;
        const uint32_t nan = x < 0 ? isFraction & 0x7fc00000U : 0U;
        return std::bit_cast<float>(power | nan | (std::bit_cast<uint32_t>(x) & isOdd & 0x80000000U));
    }

    static bool isInRange(float operand) { return std::abs(operand) < INFINITY; }
};

// A lane's result depends on its own operands alone. `Fast` gives it when all are in range, and else SLEEF.
template <class Fast, size_t... I>
struct WithFastPath {
    template <size_t>
    using Number = float;
    template <size_t>
    using Vector = FloatVector;

    // For fromSleef.
    struct Anywhere {
        static float one(Number<I>... operands) {
            return (Fast::isInRange(operands) && ...) ? Fast::withinRange(operands...)
                                                      : Fast::Wide::one(operands...);
        }
#if defined(__x86_64__)
        RETICLE_AVX2 static FloatVector many(Vector<I>... operands) {
            FloatVector results = Fast::Wide::many(operands...);
            for (size_t lane = 0; lane < vectorLanes; ++lane)
                if ((Fast::isInRange(operands[lane]) && ...))
                    results[lane] = Fast::withinRange(operands[lane]...);
            return results;
        }
#endif
    };

    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        const std::array<const uint32_t*, sizeof...(I)> rows{lanes.row(op.in[I])...};
        const uint32_t* const active = lanes.row(activeSlot);
        uint32_t* const result = lanes.row(op.result);
        const size_t width = lanes.width;
        uint32_t largest = 0;
        for (const uint32_t* const row : rows) {
#pragma omp simd reduction(max : largest)
            for (size_t lane = 0; lane < width; ++lane)
                largest = std::max(largest, row[lane] & active[lane] & 0x7fffffffU);
        }
        if (!Fast::isInRange(std::bit_cast<float>(largest))) {
            static const Kernel slower = fromSleef<Anywhere>()[static_cast<size_t>(Domain::F32)].kernel;
            slower(op, lanes);
            return;
        }
        for (uint32_t rest = lanes.vectors; rest != 0; rest &= rest - 1) {
            const size_t first = size_t{vectorLanes} * std::countr_zero(rest);
#pragma omp simd
            for (size_t lane = 0; lane < vectorLanes; ++lane)
                toWords(Fast::withinRange(fromWords<float>(rows[I] + first + lane)...),
                        result + first + lane);
        }
    }

    static KernelSet kernels() {
        KernelSet set = fromSleef<Anywhere>();
        set[static_cast<size_t>(Domain::F32)].kernel = Vectorized<WithFastPath>::kernel();
        return set;
    }
};

} // namespace

void addTranscendentals(KernelTable& table) {
    table.add({
        {Opcode::Sin, "sin", WithFastPath<Sine<false>, 0>::kernels()},
        {Opcode::Cos, "cos", WithFastPath<Sine<true>, 0>::kernels()},
        {Opcode::Tan, "tan", fromSleef<Sleeftan>()},
        {Opcode::Asin, "asin", fromSleef<Sleefasin>()},
        {Opcode::Acos, "acos", fromSleef<Sleefacos>()},
        {Opcode::Atan, "atan", fromSleef<Sleefatan>()},
        {Opcode::Atan2, "atan2", fromSleef<Sleefatan2>()},
        {Opcode::Sinh, "sinh", fromSleef<Sleefsinh>()},
        {Opcode::Cosh, "cosh", fromSleef<Sleefcosh>()},
        {Opcode::Tanh, "tanh", fromSleef<Sleeftanh>()},
        {Opcode::Asinh, "asinh", fromSleef<Sleefasinh>()},
        {Opcode::Acosh, "acosh", fromSleef<Sleefacosh>()},
        {Opcode::Atanh, "atanh", fromSleef<Sleefatanh>()},
        {Opcode::Exp, "exp", fromSleef<Sleefexp>()},
        {Opcode::Exp2, "exp2", fromSleef<Sleefexp2>()},
        {Opcode::Log, "log", fromSleef<Sleeflog>()},
        {Opcode::Log2, "log2", fromSleef<Sleeflog2>()},
        {Opcode::Pow, "pow", WithFastPath<Power, 0, 1>::kernels()},
    });
}

} // namespace reticle
