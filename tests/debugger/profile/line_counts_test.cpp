#include "tests/debugger/profile/profiled.h"

#include <numeric>

namespace reticle {
namespace {

const char* const collatz = R"(int next(int n) {
    return n % 2 == 0 ? n / 2 : 3 * n + 1;
}
void mainImage(out vec4 color, in vec2 place) {
    int n = int(place.x) + 7 * int(place.y) + 1, odd = 0;
    while (n != 1) {
        n = next(n);
        if (n % 2 == 0)
            continue;
        odd++;
    }
    for (int i = 0; i < int(place.x) % 5; i++) odd += i;
    color = vec4(odd) + dFdx(place.x);
}
)";

struct CollatzCounts {
    uint64_t passes = 0;
    uint64_t odd = 0;
    uint64_t shortPasses = 0;
};

CollatzCounts collatzAt(int x, int y) {
    CollatzCounts counts{.shortPasses = static_cast<uint64_t>(x % 5)};
    for (int n = x + 7 * y + 1; n != 1; ++counts.passes) {
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        counts.odd += n % 2;
    }
    return counts;
}

// Odd sizes leave helper lanes along two edges.
constexpr uint32_t collatzWidth = 37;
constexpr uint32_t collatzHeight = 21;

TEST(LineCounts, EqualAnIndependentCountWhenTripsVaryByPixel) {
    CollatzCounts all;
    for (uint32_t pixel = 0; pixel < collatzWidth * collatzHeight; ++pixel)
        for (const auto member : {&CollatzCounts::passes, &CollatzCounts::odd, &CollatzCounts::shortPasses})
            all.*member += collatzAt(pixel % collatzWidth, pixel / collatzWidth).*member;
    const uint64_t pixels = collatzWidth * collatzHeight;

    for (const uint32_t threads : {1, 3}) {
        const ProfileReport report =
            countedProfile("collatz.glsl", collatz,
                           {.source = {.size = {{collatzWidth, collatzHeight}}}, .threads = threads});
        std::map<int, uint64_t> hits;
        for (const SourceCost& line : report.lines)
            hits[line.line] = line.hits;
        const std::map<int, uint64_t> expected{{2, all.passes},
                                               {5, pixels},
                                               {6, pixels + all.passes},
                                               {7, all.passes},
                                               {8, all.passes},
                                               {9, all.passes - all.odd},
                                               {10, all.odd},
                                               {12, pixels + 2 * all.shortPasses},
                                               {13, pixels}};
        EXPECT_EQ(hits, expected);
        EXPECT_EQ(std::ranges::find(report.functions, "next", &FunctionCost::function)->hits, all.passes);
        EXPECT_EQ(std::ranges::find(report.functions, "mainImage", &FunctionCost::function)->hits, pixels);
        EXPECT_EQ(counterOf(report.passes.at(0), "fragment_invocations"), pixels);
        EXPECT_GE(counterOf(report.passes.at(0), "helper_invocations"), 38 * 22 - pixels);
    }
}

TEST(LineCounts, SharesAddUpToOneAndTheFlameGraphAgrees) {
    const ProfileReport report = countedProfile("collatz.glsl", collatz, {.source = {.size = {{16, 16}}}});
    const auto add = [](double sum, const SourceCost& line) { return sum + totalOf(line.shares); };
    EXPECT_NEAR(std::accumulate(report.lines.begin(), report.lines.end(), 0.0, add), 1, 1e-9);
    const double callee = totalOf(costOfLine(report, 2).shares);
    EXPECT_NEAR(costOfLine(report, 7).shareWithCalls, totalOf(costOfLine(report, 7).shares) + callee, 1e-9);
    const FlameNode& entry = report.flame.children.at(0).children.at(0).children.at(0);
    EXPECT_EQ(entry.name, "mainImage");
    EXPECT_EQ(entry.children.at(0).name, "next");
    EXPECT_NEAR(entry.children.at(0).share, callee, 1e-9);
}

TEST(LineCounts, TheHeatMapIsHottestWhereTheLoopIsLongest) {
    const ProfileReport report =
        countedProfile("collatz.glsl", collatz, {.source = {.size = {{collatzWidth, collatzHeight}}}});
    const PixelCosts& pixels = report.passes.at(0).pixels.value();
    const std::span<const float> costs = pixels.cost.bytes.as<float>();
    const auto passesAt = [](size_t pixel) {
        return collatzAt(pixel % collatzWidth, collatzHeight - 1 - pixel / collatzWidth).passes;
    };
    uint64_t longest = 0;
    for (size_t pixel = 0; pixel < costs.size(); ++pixel)
        longest = std::max(longest, passesAt(pixel));
    EXPECT_EQ(passesAt(std::ranges::max_element(costs) - costs.begin()), longest);
    EXPECT_THAT(pixels.overdraw.bytes.as<float>(), testing::Each(1.0F));
}

TEST(LineCounts, ADiscardedPixelCountsUpToItsDiscard) {
    for (const char* leave : {"discard", "demote"}) {
        const ProfileReport report = countedProfile("cut.frag",
                                                    fmt::format(R"(#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out vec4 color;
void main() {{
    if (gl_FragCoord.x < 3.0) {{
        {};
        color = vec4(0);
    }}
    color = vec4(dFdx(gl_FragCoord.x));
}})",
                                                                leave),
                                                    {.source = {.size = {{8, 4}}}});
        EXPECT_EQ(costOfLine(report, 5).hits, 32) << leave;
        EXPECT_EQ(costOfLine(report, 6).hits, 12) << leave;
        EXPECT_EQ(costOfLine(report, 7).hits, 0) << leave;
        EXPECT_EQ(costOfLine(report, 9).hits, 20) << leave;
    }
}

} // namespace
} // namespace reticle
