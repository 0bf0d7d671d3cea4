#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

class OtherLanes : public SteppedShader {
protected:
    Lines lanes(const std::string& expression) {
        Lines shown;
        for (const LaneValue& lane : session->lanes(expression))
            shown.push_back(lane.value ? toString(*lane.value) : lane.active ? "no value" : "inactive");
        return shown;
    }
};

TEST_F(OtherLanes, OnlyThoseAtTheSamePlaceHaveAValue) {
    debugThread(R"(layout(local_size_x = 4) in;
        void main() {
            uint id = gl_LocalInvocationIndex;
            int squares[3] = int[](0, 1, 4);
            if (id != 1u) {
                uint twice = id * 2u;
                twice += 1u;
            }
        })",
                2);
    continueTo("twice += 1u");
    EXPECT_EQ(lanes("twice"), (Lines{"0", "inactive", "4", "6"}));
    EXPECT_EQ(lanes("squares[id]"), (Lines{"0", "inactive", "4", "no value"}));
    EXPECT_TRUE(session->lanes("id")[2].picked);
    EXPECT_EQ(print("twice"), "4");
}

TEST_F(OtherLanes, EveryBatchOfALargeWorkgroupShowsTheSamePass) {
    debugThread(R"(layout(local_size_x = 200) in;
        layout(binding = 0) buffer Sums { uint sums[]; };
        void main() {
            uint id = gl_LocalInvocationIndex;
            for (uint pass = 0u; pass < (id % 2u == 0u ? 4u : 2u); pass++)
                sums[id] += id;
        })",
                70);
    continueTo("sums[id] += id", "pass == 3u");
    const uint64_t step = session->stop()->step;
    Lines expected;
    for (int id = 0; id < 200; ++id)
        expected.push_back(id % 2 == 0 ? std::to_string(3 * id) : "inactive");
    EXPECT_EQ(lanes("sums[id]"), expected);
    EXPECT_EQ(print("sums[id]"), "210");
    EXPECT_EQ(session->move(Step).step, step + 1);
}

TEST_F(OtherLanes, AQuadsPixelsCountFromTheTopAndADiscardedOneIsAHelper) {
    debugPixel("quad.glsl", R"(void mainImage(out vec4 color, in vec2 at) {
            if (at == vec2(3.5, 6.5)) discard;
            color = vec4(dFdx(at.x));
        })",
               2, 1);
    continueTo("color = vec4");
    const std::vector<LaneValue> quad = session->lanes("at");
    ASSERT_EQ(quad.size(), 4U);
    for (const LaneValue& lane : quad) {
        const auto [x, y, z] = lane.invocation;
        EXPECT_EQ(toString(lane.value.value()), fmt::format("({}.5, {}.5)", x, 7 - y));
        EXPECT_EQ(lane.helper, x == 3 && y == 1);
        EXPECT_EQ(lane.picked, x == 2 && y == 1);
    }
}

} // namespace
} // namespace reticle
