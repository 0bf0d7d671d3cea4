#include "tests/interpreter/running.h"

#include <numeric>

namespace reticle {
namespace {

using testing::ElementsAre;

// The word at which a block holds `part`. `one` is 1, but no compiler knows that.
float wordOf(const std::string& layout, const std::string& part) {
    std::vector<float> buffer(100);
    std::iota(buffer.begin(), buffer.end(), 0.0F);
    const std::string source = fmt::format(R"(struct Pair {{ float a; vec2 b; }};
        layout(binding = 0, {}) buffer Laid {{ float f; vec3 v; float list[2]; mat2x3 m; Pair pairs[2]; }};
        void main() {{ int one = int(floats[1]); floats[0] = {}; }})",
                                           layout, part);
    return runShader(computeShader(source), buffer)[0];
}

TEST(Memory, BlocksFollowTheirLayouts) {
    const auto words = [](const std::string& layout) {
        return std::array{wordOf(layout, "v[one]"), wordOf(layout, "list[one]"), wordOf(layout, "m[one][2]"),
                          wordOf(layout, "(m * vec2(1, 0)).y"), wordOf(layout, "pairs[one].b.y")};
    };
    EXPECT_THAT(words("std140"), ElementsAre(5, 12, 22, 17, 31));
    EXPECT_THAT(words("std430"), ElementsAre(5, 8, 18, 13, 27));
    EXPECT_THAT(words("scalar"), ElementsAre(2, 5, 11, 7, 17));
    EXPECT_THAT(words("std140, row_major"), ElementsAre(5, 12, 25, 20, 35));
    EXPECT_THAT(words("std430, row_major"), ElementsAre(5, 8, 15, 12, 23));
}

TEST(Memory, IndexesMayAgreeOrDifferAcrossLanes) {
    const Shader shader = computeShader(R"(const uint table[3] = uint[](10u, 20u, 30u);
        void main() {
            uint list[3] = uint[](1u, 2u, 3u);
            for (uint i = 0u; i < lane; ++i)
                list[i] += table[i] * lane;
            list[lane % 3u] += table[(lane + 1u) % 3u];
            words[lane] = list[0] + list[1] * 100u + list[2] * 10000u;
        })",
                                        4);
    EXPECT_THAT(runShader(shader, Words(4)), ElementsAre(30221, 33211, 134221, 936251));
}

TEST(Memory, OutOfBoundsReadsZeroAndWritesNothing) {
    const Shader shader = computeShader(R"(void main() {
        uint far = words[0], list[2] = uint[](5u, 6u);
        list[far] = 9u;
        words[far] = 9u;
        words[1] = list[far] + words[far] + uint[](7u, 8u)[far];
        words[2] = list[0] + list[1] + words.length();
    })");
    for (const uint32_t far : {3U, 1U << 30, UINT32_MAX})
        EXPECT_THAT(runShader(shader, Words{far, 1, 1}), ElementsAre(far, 0, 14));
}

TEST(Memory, BarriersInALoopOrderSeveralBatches) {
    const Shader shader = computeShader(R"(shared uint sums[256];
        void main() {
            sums[lane] = lane;
            for (uint reach = 128u; reach > 0u; reach /= 2u) {
                barrier();
                if (lane < reach)
                    sums[lane] += sums[lane + reach];
            }
            barrier();
            words[lane] = sums[0];
        })",
                                        256);
    EXPECT_EQ(runShader(shader, Words(256)), Words(256, 255 * 256 / 2));
}

TEST(Memory, AtomicsSeeEveryLane) {
    const Shader shader = computeShader(R"(void main() {
        int x = int(lane) - 30;
        atomicAdd(ints[0], x);
        atomicMin(ints[1], x);
        atomicMax(ints[2], x);
        atomicMax(words[3], uint(x));
        atomicOr(words[4], lane);
        atomicXor(words[5], lane + 1u);
        atomicAnd(words[6], ~lane);
        if (atomicCompSwap(ints[7], 0, 5) == 0 )
            atomicAdd(ints[8], 1);
        atomicAdd(ints[10], atomicExchange(ints[9], 2));
    })",
                                        100);
    EXPECT_THAT(runShader(shader, std::vector{0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0}),
                ElementsAre(1950, -30, 69, -1, 127, 100, 128, 5, 1, 2, 198));
}

TEST(Memory, SpecializationSizesArraysAndTheWorkgroup) {
    const Shader shader = computeShader(R"(layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const int count = 1;
        void main() { uint list[count * 2 + 1]; words[lane] = list.length() * 10 + gl_WorkGroupSize.x; })");
    EXPECT_THAT(runShader(shader, Words(3)), ElementsAre(31, 0, 0));
    EXPECT_THAT(runShader(shader, Words(3), {.specialization = {{0, 2}, {1, 4}}}), ElementsAre(92, 92, 0));
}

} // namespace
} // namespace reticle
