#include "tests/interpreter/running.h"
#include "tests/support/failure.h"

namespace reticle {
namespace {

using testing::StartsWith;

// The body starts at line 9.
std::string outcomeOf(const std::string& body) {
    const Shader shader =
        computeShader("void main() { uint n = words[0], sum = 0u;\n" + body + " words[1] = sum; }", 3);
    return failureOf([&] { runProgram(*lowered(shader), Words{100'000, 0}, 1'000'000); });
}

TEST(EndlessLoops, TheLimitNamesTheOuterLoopAndNotTheFiniteInnerOne) {
    EXPECT_THAT(outcomeOf("for (uint i = 1u; i != n; i += 2u)\n for (uint j = 0u; j < 50u; ++j) sum += j;"),
                StartsWith("step-limit: test.comp:9: error: this loop may be endless"));
    EXPECT_THAT(outcomeOf("for (uint j = 0u; j < 50u; ++j)\n for (uint i = 1u; i != n; i += 2u) sum += j;"),
                StartsWith("step-limit: test.comp:10: error: this loop may be endless"));
}

TEST(EndlessLoops, ALoopThatMakesNoProgressIsProvedEndless) {
    for (const char* loop : {
             "while (true) { if (++sum % 3u == 0u) words[1] = sum; }",
             "for (;;) {}",
             "for (uint i = 0u; i < n;) { if (++sum % 3u == 0u) words[1] = sum; }",
             "for (uint i = 0u; i < n; i += lane) sum += i + 1u;",
             "for (uint i = n; i >= 0u; --i) sum += i;",
             "for (float t = 1.0; t >= 0.0; t *= 0.5) ++sum;",
             "uint i = 0u; while (i < n) { ++sum; if (i == 5u) continue; ++i; }",
             "do {\n for (uint j = 0u; j < 50u; ++j) sum += j; } while (n != 0u);",
         })
        EXPECT_THAT(outcomeOf(loop),
                    testing::ContainsRegex("^step-limit: test.comp:(9|10): .* can never end"))
            << loop;
}

TEST(EndlessLoops, ALongLoopThatEndsIsLeftAlone) {
    for (const char* loop : {
             "bool done = false; while (!done) { if (++sum == n) done = true; }",
             "for (;;) { if (++sum >= n) { if (n != 0u) break; } }",
             "for (;;) { switch (++sum / n) { case 1u: return; } }",
             "while (words[1] < n) words[1] += 1u;",
             "while (atomicAdd(words[1], 1u) < n) {}",
             "uint list[2] = uint[](0u, 0u); while (list[1] == 0u) list[++sum / n] = 1u;",
             "uint a = 0u, b = 0u; while (a == 0u) { a = b; b = ++sum / n; }",
             "uint a = 0u; while (a == 0u) { for (uint j = ++sum / n; j > 0u; --j) a = 1u; }",
             "uint a = 0u; while (a < 2u) { a = 0u; ++sum; do ++a; while (a < 2u && sum == n); }",
             "for (uint i = 0u; i < n * lane; ++i) sum += i;",
         })
        EXPECT_EQ(outcomeOf(loop), "no failure") << loop;
}

TEST(EndlessLoops, WatchingALoopKeepsItsBarriers) {
    const Shader shader = computeShader(R"(shared uint turn;
        void main() {
            turn = 0u;
            for (uint i = 0u; i < 30000u; ++i) {
                barrier();
                if (lane == i % 65u && turn == i)
                    ++turn;
            }
            barrier();
            words[0] = turn;
        })",
                                        65);
    EXPECT_EQ(runShader(shader, Words(1)), Words{30000});
}

} // namespace
} // namespace reticle
