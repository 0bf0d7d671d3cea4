#include "frontend/spirv/assemble.h"
#include "tests/interpreter/running.h"

namespace reticle {
namespace {

// Defines a function that is valid in both languages, so that the C++ compiler gives the expected values.
#define IN_CPP_AND_GLSL(name, ...)                                                                           \
    uint name(uint x) __VA_ARGS__ constexpr const char* name##Source = "uint f(uint x)" #__VA_ARGS__

using uint = uint32_t;

// clang-format off
IN_CPP_AND_GLSL(nestedLoops, {
    uint sum = x;
    for (uint i = 0u; i < x % 7u; ++i) {
        if ((x + i) % 3u == 0u)
            continue;
        uint j = 0u;
        do {
            if (sum % 11u == 0u)
                return sum + 1000u;
            if (sum % 5u == 1u)
                break;
            sum = sum * 3u + j;
        } while (++j < i);
        sum += j;
    }
    return sum;
});

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough" // GLSL has no [[fallthrough]].
IN_CPP_AND_GLSL(fallingThrough, {
    uint sum = 1u;
    for (uint i = 0u; i < 4u; ++i) {
        switch ((x >> i) % 6u) {
        case 4u: sum += 3u;
        default: sum *= 5u;
        case 0u: sum ^= x; break;
        case 1u: continue;
        case 2u: if (sum > 20u) break; return sum;
        }
        sum += i;
    }
    return sum;
});
#pragma GCC diagnostic pop

IN_CPP_AND_GLSL(shortCircuits, {
    uint a = x;
    uint b = 0u;
    while (b < 9u && (a++ % 4u != 0u || b++ % 2u == 0u))
        b += a % 3u == 0u ? a++ % 2u : 1u;
    return a * 100u + b;
});

IN_CPP_AND_GLSL(swapsAndLateResults, {
    uint a = x;
    uint b = 7u;
    uint last = 0u;
    for (uint i = 0u;; ++i) {
        last = a * 3u + i;
        if (i == x % 5u)
            break;
        uint old = a;
        a = b;
        b = old;
    }
    return last + a * 3u + b;
});
// clang-format on

// Seventy lanes make a full batch and part of another.
void expectAsInCpp(const char* source, uint (*function)(uint)) {
    Words expected(70);
    for (uint lane = 0; lane < expected.size(); ++lane)
        expected[lane] = function(lane);
    const Shader shader =
        computeShader(std::string(source) + "void main() { words[lane] = f(lane); }", expected.size());
    EXPECT_EQ(runShader(shader, Words(70)), expected);
    EXPECT_EQ(runShader(optimizeSpirv(shader, {"-O"}), Words(70)), expected) << "with phis";
}

TEST(ControlFlow, LanesLeaveNestedLoopsAtDifferentTimes) {
    expectAsInCpp(nestedLoopsSource, nestedLoops);
}

TEST(ControlFlow, SwitchFallsThroughItsDefault) {
    expectAsInCpp(fallingThroughSource, fallingThrough);
}

TEST(ControlFlow, ShortCircuitsSkipSideEffects) {
    expectAsInCpp(shortCircuitsSource, shortCircuits);
}

TEST(ControlFlow, EachLaneKeepsTheValuesOfItsLastPass) {
    expectAsInCpp(swapsAndLateResultsSource, swapsAndLateResults);
}

TEST(ControlFlow, InoutCopiesInAndOut) {
    const Shader shader = computeShader(R"(uint total;
        void add(inout uint a) { a += 10u; words[0] = total; total = 99u; }
        void main() { total = words[0]; add(total); words[1] = total; })");
    EXPECT_EQ(runShader(shader, Words{1, 0}), (Words{1, 11}));
}

} // namespace
} // namespace reticle
