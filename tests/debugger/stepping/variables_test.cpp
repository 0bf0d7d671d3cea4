#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

using Variables = SteppedShader;

TEST_F(Variables, TheInnermostDeclarationShowsAndOnlyInItsScope) {
    debugThread(R"(void main() {
        int x = 1;
        for (int i = 0; i < 1; i++) {
            int x = x + 1;
            x += 10;
        }
        for (int i = 5; i < 6; i++)
            x += 20;
        x += 30;
    })");
    EXPECT_EQ(locals(), Lines{});
    continueTo("int x = x + 1");
    EXPECT_EQ(locals(), (Lines{"x = 1", "i = 0"}));
    continueTo("x += 10");
    EXPECT_EQ(locals(), (Lines{"i = 0", "x = 2"}));
    continueTo("x += 20");
    EXPECT_EQ(locals(), (Lines{"x = 1", "i = 5"}));
    continueTo("x += 30");
    EXPECT_EQ(locals(), Lines{"x = 21"});
}

TEST_F(Variables, ParametersAndConstantsShowUnderTheirOwnNames) {
    debugThread(R"(
    void split(const float whole, out float part, inout int calls) {
        calls += 1;
        part = fract(whole);
    }
    void main() {
        const int start = 4;
        float rest = 9.0;
        int count = start;
        split(1.25, rest, count);
        count = 0;
    })");
    continueTo("part = fract");
    EXPECT_EQ(locals(), (Lines{"whole = 1.25", "part = <uninitialized>", "calls = 5"}));
    session->selectFrame(1);
    EXPECT_EQ(locals(), (Lines{"start = 4", "rest = 9", "count = 4"}));
    go(Step);
    EXPECT_EQ(locals(), (Lines{"start = 4", "rest = 0.25", "count = 5"}));
}

TEST_F(Variables, EachComponentIsUninitializedAgainOnTheNextPass) {
    debugThread(R"(void main() {
        for (int i = 0; i < 2; i++) {
            vec2 v;
            v[i] = 3.0;
            float sum = v.x + v.y;
            continue;
        }
    })");
    continueTo("continue;");
    EXPECT_EQ(locals(), (Lines{"i = 0", "v = (3, <uninitialized>)", "sum = <uninitialized>"}));
    continueTo("v[i] =");
    EXPECT_EQ(locals(), (Lines{"i = 1", "v = <uninitialized>"}));
    go(Step);
    EXPECT_EQ(print("v"), "(<uninitialized>, 3)");
}

const std::string shadertoyWithACall = R"(
float grown(float x) {
    return x + 1.0;
}
void mainImage(out vec4 color, in vec2 at) {
    float sum;
    sum += grown(at.x);
    color = vec4(sum, at.y, 0, 1);
})";

TEST_F(Variables, WhatWebGlZeroesShowsAsZeroAndUninitialized) {
    debugPixel("shader.glsl", shadertoyWithACall, 2, 0);
    EXPECT_EQ(print("sum"), "0 <uninitialized>");
    go(Next);
    EXPECT_EQ(print("sum"), "3.5");
}

TEST_F(Variables, TheShadertoyWrapperNeverShows) {
    debugPixel("shader.glsl", shadertoyWithACall, 2, 0);
    EXPECT_THAT(assignments(session->globals()), Not(Contains(testing::StartsWith("color"))));
    go(Step);
    EXPECT_EQ(backtrace(), (Lines{"grown: return x + 1.0;", "mainImage: sum += grown(at.x);"}));
    EXPECT_EQ(errorOf("color"), "unknown-name: no variable 'color' in grown");
    EXPECT_EQ(assignments(session->move(Continue).outputs), Lines{"color = (3.5, 7.5, 0, 1)"});
    EXPECT_EQ(print("color.x"), "3.5");
}

TEST_F(Variables, ARowMajorMatrixShowsAsTheShaderUsesIt) {
    const std::array<float, 12> rows{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const std::string file =
        scratch.write("rows.raw", {reinterpret_cast<const char*>(rows.data()), sizeof rows});
    options.source.buffers = {{"0", file}};
    debugThread(R"(layout(binding = 0, std430, row_major) buffer B { mat2x3 m[2]; };
    void main() {
        vec3 product = m[1] * vec2(1, 100);
        return;
    })");
    go(Step);
    EXPECT_EQ(print("m[0]"), "((1, 3, 5), (2, 4, 6))");
    EXPECT_EQ(print("m[1][1]"), "(8, 10, 12)");
    EXPECT_EQ(print("product"), "(807, 1009, 1211)");
    EXPECT_EQ(print("m[1] * vec2(1, 100)"), "(807, 1009, 1211)");
}

TEST_F(Variables, ADisplayIsEvaluatedAtEveryStop) {
    debugPixel("shader.glsl", shadertoyWithACall, 2, 0);
    const int id = session->addDisplay("x * 2.0").id;
    EXPECT_EQ(toString(session->move(Step).displays.at(0).value.value()), "5");
    EXPECT_EQ(session->move(Step).displays.at(0).error, "no variable 'x' in mainImage");
    session->deleteDisplay(id);
    EXPECT_TRUE(session->move(ReverseStep).displays.empty());
}

TEST_F(Variables, TraceOfAnEndlessLoopGoesUpToTheLimitAndSaysSo) {
    options.maxSteps = 100;
    debugThread(R"(void main() {
        int n = 0;
        while (n >= 0)
            n = (n + 1) % 8;
    })");
    const Trace trace = session->trace(std::to_string(lineOf("n + 1")), 3);
    ASSERT_EQ(trace.rows.size(), 3U);
    EXPECT_EQ(assignments(trace.rows[2].values), Lines{"n = 3"});
    EXPECT_THAT(trace.note, testing::HasSubstr("may be endless"));
    EXPECT_EQ(where(), "int n = 0;");
}

TEST_F(Variables, TraceCoversTheWholeRunAndStaysInPlace) {
    debugThread(R"(void main() {
        int powers[3];
        for (int i = 0; i < 3; i++)
            powers[i] = 1 << i;
    })");
    session->seek(3);
    Lines rows;
    for (const TraceRow& row : session->trace(std::to_string(lineOf("powers[i]"))).rows)
        rows.push_back(fmt::format("{}: {}", row.step, assignments(row.values).at(0)));
    EXPECT_EQ(rows, (Lines{"1: powers[0] = 1", "3: powers[1] = 2", "5: powers[2] = 4"}));
    EXPECT_EQ(print("powers"), "[1, <uninitialized>, <uninitialized>]");

    const Trace cut = session->trace("", 2);
    EXPECT_EQ(cut.rows.size(), 2U);
    EXPECT_EQ(cut.total, 7U);
}

} // namespace
} // namespace reticle
