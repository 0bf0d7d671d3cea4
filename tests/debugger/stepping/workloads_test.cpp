#include "tests/debugger/stepping/stepped_shader.h"

#include <cmath>

namespace reticle {
namespace {

using Point = std::array<double, 3>;

// raymarch.glsl's scene at time 0, in double precision.
double distanceToScene(const Point& p) {
    const double ground = p[1] + 1 + 0.05 * std::sin(3 * p[0]) * std::sin(3 * p[2]);
    const double ball = std::hypot(p[0] + 0.7, p[1], p[2]) - 0.8;
    const Point q{std::abs(p[0] - 0.7) - 0.5, std::abs(p[1] + 0.3) - 0.5, std::abs(p[2] - 0.2) - 0.5};
    const double crate = std::hypot(std::max(q[0], 0.0), std::max(q[1], 0.0), std::max(q[2], 0.0)) +
                         std::min(std::ranges::max(q), 0.0) - 0.05;
    const double h = std::clamp(0.5 + 0.5 * (crate - ball) / 0.4, 0.0, 1.0);
    return std::min(ground, std::lerp(crate, ball, h) - 0.4 * h * (1 - h));
}

class SteppedRaymarch : public SteppedShader {
protected:
    void SetUp() override {
        options.source.size = {160, 90};
        open("shaders/workloads/raymarch.glsl").pickPixel(80, 45);
    }

    double number(const std::string& expression) {
        return std::get<float>(session->evaluate(expression).scalar);
    }
    std::array<double, 4> colourAtEnd() {
        EXPECT_EQ(go(Continue), "end");
        return {number("fragColor.r"), number("fragColor.g"), number("fragColor.b"), number("fragColor.a")};
    }
    std::array<double, 4> colourDrawnBy(Backend backend) {
        return pixelAt(session->render({.backend = backend}).picture.value(), 80, 45);
    }
};

TEST_F(SteppedRaymarch, TheFourthPassAgreesWithTheSameArithmeticInCpp) {
    const Point toward{1.0 / 90, -1.0 / 90 - 0.3, 1.8};
    const auto along = [&](double t) {
        const double scale = t / std::hypot(toward[0], toward[1], toward[2]);
        return Point{scale * toward[0], 0.4 + scale * toward[1], -3.5 + scale * toward[2]};
    };
    double t = 0;
    for (int pass = 0; pass < 3; ++pass)
        t += distanceToScene(along(t));
    const Point p = along(t);

    session->addBreakpoint("36", "i == 3");
    go(Continue);
    EXPECT_EQ(backtrace(),
              (Lines{"march: if (d < 0.001 || t > 20.0)", "mainImage: float t = march(eye, dir);"}));
    EXPECT_NEAR(number("t"), t, 1e-5);
    EXPECT_NEAR(number("d"), distanceToScene(p), 1e-5);
    EXPECT_NEAR(number("length(origin + t * dir)"), std::hypot(p[0], p[1], p[2]), 1e-5);
    EXPECT_EQ(go(ReverseNext), "float d = scene(origin + t * dir);");
    EXPECT_EQ(errorOf("d"), "unknown-name: no variable 'd' in march");
}

TEST_F(SteppedRaymarch, EndsWithTheColourThatTheGpuDraws) {
    EXPECT_THAT(colourAtEnd(), testing::Pointwise(testing::DoubleNear(1e-3), colourDrawnBy(Backend::Gpu)));
}

TEST_F(SteppedRaymarch, SteppedRewoundAndWholeFrameRunsGiveTheSameBits) {
    const std::array<double, 4> drawn = colourDrawnBy(Backend::Emulator);
    std::vector<std::vector<Value>> seen;
    do
        seen.push_back(session->locals());
    while (session->move(Step).reason == Reason::Step);
    EXPECT_EQ(colourAtEnd(), drawn);

    for (size_t step = seen.size(); step-- > 0;) {
        ASSERT_EQ(session->move(ReverseStep).step, step);
        ASSERT_TRUE(std::ranges::equal(session->locals(), seen[step], sameBits)) << "at step " << step;
    }
    EXPECT_EQ(colourAtEnd(), drawn);
}

// The third workgroup's tile at each of sort.comp's barriers.
std::vector<std::vector<uint32_t>> tilesOfBitonicSort() {
    std::vector<uint32_t> tile;
    for (uint32_t thread = 512; thread < 768; ++thread) {
        const uint32_t key = thread * 2654435761U;
        tile.push_back(key ^ key >> 13);
    }
    std::vector<std::vector<uint32_t>> tiles{tile};
    for (uint32_t size = 2; size <= 256; size *= 2)
        for (uint32_t stride = size / 2; stride > 0; stride /= 2) {
            for (uint32_t low = 0; low < 256; ++low)
                if ((low & stride) == 0 && (tile[low] > tile[low + stride]) == ((low & size) == 0))
                    std::swap(tile[low], tile[low + stride]);
            tiles.push_back(tile);
        }
    return tiles;
}

class SteppedSort : public SteppedShader {
protected:
    std::vector<uint32_t> tile() {
        std::vector<uint32_t> keys;
        for (const Value& key : session->evaluate("tile", 0).parts)
            keys.push_back(std::get<uint32_t>(key.scalar));
        return keys;
    }
};

TEST_F(SteppedSort, AThreadSeesTheOthersWritesAfterEachBarrier) {
    const std::vector<std::vector<uint32_t>> tiles = tilesOfBitonicSort();
    options.source.groups = {4, 1, 1};
    open("shaders/workloads/sort.comp").pickThread({700, 0, 0});
    breakAt("uint partner =");
    breakAt("keys[gl_GlobalInvocationID.x] =");
    for (size_t barrier = 0; barrier < tiles.size(); ++barrier) {
        go(Continue);
        ASSERT_EQ(tile(), tiles[barrier]) << "after barrier " << barrier;
    }
    EXPECT_TRUE(std::ranges::is_sorted(tile()));
    go(ReverseContinue);
    EXPECT_EQ(tile(), tiles[tiles.size() - 2]);

    session->deleteBreakpoints();
    go(Continue);
    EXPECT_EQ(print("keys[700]"), std::to_string(tiles.back()[700 - 512]));
}

} // namespace
} // namespace reticle
