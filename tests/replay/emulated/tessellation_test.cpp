#include "replay/emulated/stages/tessellator.h"
#include "tests/replay/emulated/scene.h"

#include <fmt/format.h>

namespace reticle::emulated_tests {
namespace {

using emulated::Spacing;
using emulated::TessDomain;
using emulated::tessellate;
using emulated::TessellatedPatch;

// Vulkan's "Tessellator Vertex Winding Order": positive when clockwise.
std::vector<double> areasOf(const TessellatedPatch& patch) {
    std::vector<double> areas;
    for (size_t first = 0; first < patch.primitives.size(); first += 3) {
        double& area = areas.emplace_back();
        for (size_t corner = 0; corner < 3; ++corner) {
            const auto& from = patch.points[patch.primitives[first + corner]];
            const auto& to = patch.points[patch.primitives[first + (corner + 1) % 3]];
            area += (double{from[0]} * to[1] - double{to[0]} * from[1]) / 2;
        }
    }
    return areas;
}

TEST(Tessellator, TrianglesOfOneWindingCoverTheDomain) {
    Dice dice;
    for (uint32_t round = 0; round < 120; ++round) {
        const auto level = [&] { return dice.between(0.1F, round < 100 ? 9 : 70); };
        const emulated::TessMode mode{static_cast<TessDomain>(round % 2), static_cast<Spacing>(round % 3),
                                      round % 5 == 0};
        double total = 0;
        for (const double area :
             areasOf(tessellate(mode, {{level(), level(), level(), level()}, {level(), level()}}))) {
            ASSERT_GE(mode.isClockwise ? area : -area, -1e-5) << round;
            total += mode.isClockwise ? area : -area;
        }
        EXPECT_NEAR(total, mode.domain == TessDomain::Quads ? 1 : 0.5, 1e-9) << round;
    }
}

TEST(Tessellator, RoundsLevelsAsTheSpacingSays) {
    const auto segments = [](Spacing spacing, float level) {
        return tessellate({TessDomain::Isolines, spacing}, {{1, level}}).primitives.size() / 2;
    };
    EXPECT_EQ(segments(Spacing::Equal, 0.25F), 1U);
    EXPECT_EQ(segments(Spacing::Equal, 2.1F), 3U);
    EXPECT_EQ(segments(Spacing::Equal, INFINITY), 64U);
    EXPECT_EQ(segments(Spacing::FractionalEven, 1), 2U);
    EXPECT_EQ(segments(Spacing::FractionalEven, 2.1F), 4U);
    EXPECT_EQ(segments(Spacing::FractionalOdd, 1.1F), 3U);
    EXPECT_EQ(segments(Spacing::FractionalOdd, 64), 63U);
}

TEST(Tessellator, DiscardsAPatchOnlyForAnOuterLevelThatCounts) {
    EXPECT_TRUE(tessellate({TessDomain::Quads}, {{1, 1, 1, 0}, {1, 1}}).points.empty());
    EXPECT_TRUE(tessellate({TessDomain::Triangles}, {{1, NAN, 1, 1}, {1, 1}}).points.empty());
    EXPECT_EQ(tessellate({TessDomain::Triangles}, {{1, 1, 1, 0}, {NAN, 9}}).points.size(), 3U);
    // The border's 4 + 1 + 1 points, and the centre.
    EXPECT_EQ(tessellate({TessDomain::Triangles}, {{4, 1, 1}, {-1}}).points.size(), 7U);
}

// A grid of 4x4 patches, whose two vertices hold their levels. Each pixel tells which vertex provokes its
// primitive, and through a curve which others it has.
class EmulatedTessellation : public testing::Test {
protected:
    static void drawPatches(Scene& scene, const std::string& layout, float highestLevel) {
        scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
        scene.pipeline.vertexInput.patchControlPoints = 2;
        scene.laterShaders[VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT] = R"(
            layout(vertices = 4) out;
            layout(location = 0) in vec4 levels[];
            layout(location = 0) out float share[];
            layout(location = 1) patch out vec2 origin;
            void main() {
                share[gl_InvocationID] = levels[0][gl_InvocationID];
                barrier();
                gl_TessLevelOuter[gl_InvocationID] = share[3 - gl_InvocationID];
                if (gl_InvocationID < gl_PatchVerticesIn)
                    gl_TessLevelInner[gl_InvocationID] = levels[1][gl_InvocationID];
                origin = vec2(gl_PrimitiveID % 4, gl_PrimitiveID / 4) / 2 - 0.96875;
            })";
        scene.laterShaders[VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT] = "layout(" + layout + R"() in;
            layout(location = 0) in float share[];
            layout(location = 1) patch in vec2 origin;
            layout(location = 0) flat out vec2 provoking;
            layout(location = 1) out float curve;
            void main() {
                gl_Position = vec4(origin + gl_TessCoord.xy * 0.4375 + 1.0 / 1024, 0, 1);
                gl_PointSize = 1;
                provoking = gl_TessCoord.xy;
                curve = gl_TessCoord.x * gl_TessCoord.y + gl_TessCoord.z + gl_TessLevelInner[1] +
                        share[gl_PatchVerticesIn - 1];
            })";
        Dice dice;
        std::vector<Vertex> vertices(32, {{}, {1, 1, 1, 1}});
        for (size_t index = 3; index < vertices.size(); ++index)
            for (float& level : vertices[index].color)
                level = dice.between(0.2F, highestLevel);
        scene.draw(vertices, R"(
            layout(location = 0) flat in vec2 provoking;
            layout(location = 1) in float curve;
            void main() { result = vec4(provoking, curve, gl_PrimitiveID + (gl_FrontFacing ? 0.5 : 0.25)); })",
                   "layout(location = 0) out vec4 levels; void main() { levels = color; }");
    }
};

TEST_F(EmulatedTessellation, DividesTrianglesAndQuadsAsTheDriverDoes) {
    for (const char* domain : {"triangles", "quads"}) {
        for (const char* spacing :
             {"equal_spacing, cw", "fractional_even_spacing, ccw", "fractional_odd_spacing, cw"}) {
            for (const float highestLevel : {5.0F, 20.0F}) {
                Scene scene(128);
                drawPatches(scene, fmt::format("{}, {}", domain, spacing), highestLevel);
                EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U) << domain << ", " << spacing;
            }
        }
    }
}

TEST_F(EmulatedTessellation, MakesIsolinesAndPointsAsTheDriverDoes) {
    for (const char* layout :
         {"isolines, point_mode, fractional_odd_spacing", "quads, point_mode", "triangles, point_mode"}) {
        Scene scene(128);
        drawPatches(scene, layout, 7);
        EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U) << layout;
    }
}

TEST_F(EmulatedTessellation, ALowerLeftOriginTurnsTheWinding) {
    for (const bool lowerLeft : {false, true}) {
        Scene scene(32);
        scene.pipeline.vertexInput.lowerLeftDomain = lowerLeft;
        drawPatches(scene, "quads, ccw", 3);
        EXPECT_EQ(scene.picture()[2 * 32 + 2][3], lowerLeft ? 0.25F : 0.5F);
        EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U);
    }
}

TEST_F(EmulatedTessellation, FeedsAGeometryShader) {
    Scene scene(64);
    scene.laterShaders[VK_SHADER_STAGE_GEOMETRY_BIT] = R"(
        layout(lines) in;
        layout(triangle_strip, max_vertices = 4) out;
        layout(location = 0) flat in vec2 given[];
        layout(location = 1) in float bend[];
        layout(location = 0) flat out vec2 provoking;
        layout(location = 1) out float curve;
        void main() {
            for (int i = 0; i < 4; i++) {
                gl_Position = gl_in[i / 2].gl_Position + vec4(0, i % 2 / 16.0, 0, 0);
                provoking = given[1];
                curve = bend[i / 2];
                gl_PrimitiveID = 7;
                EmitVertex();
            }
        })";
    drawPatches(scene, "isolines", 5);
    EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U);
}

} // namespace
} // namespace reticle::emulated_tests
