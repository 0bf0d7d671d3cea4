#include "tests/replay/emulated/scene.h"

#include <cmath>

namespace reticle::emulated_tests {
namespace {

// A digit for each pixel's red.
std::vector<std::string> digitsOf(const Scene& scene) {
    const std::vector<Color> colors = scene.picture();
    std::vector<std::string> rows(scene.pass.area.extent.height);
    for (size_t index = 0; index < colors.size(); ++index)
        rows[index / rows.size()] += static_cast<char>('0' + colors[index][0]);
    return rows;
}

void addUpFragments(Scene& scene) {
    constexpr VkBlendFactor one = VK_BLEND_FACTOR_ONE;
    scene.pipeline.blend.attachments = {{VK_TRUE, one, one, VK_BLEND_OP_ADD, one, one, VK_BLEND_OP_ADD, 0xf}};
}

TEST(EmulatedRaster, CentresOnAnEdgeBelongToTopAndLeftEdges) {
    Scene scene(4);
    addUpFragments(scene);
    const auto corner = [&](float x, float y, float red) { return scene.at(x, y, 0, {red}); };
    scene.draw({corner(0.5F, 0.5F, 1), corner(3.5F, 0.5F, 1), corner(3.5F, 3.5F, 1), corner(0.5F, 0.5F, 2),
                corner(0.5F, 3.5F, 2), corner(3.5F, 3.5F, 2)});
    EXPECT_THAT(digitsOf(scene), testing::ElementsAre("1110", "2110", "2210", "0000"));
}

TEST(EmulatedRaster, AClippedFanCoversEverySampleOnce) {
    for (const uint32_t samples : {1, 2, 4, 8, 16}) {
        Scene scene(37, VK_FORMAT_R32_SFLOAT, samples);
        addUpFragments(scene);
        scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN;
        std::vector<Vertex> fan{scene.at(11.5F, 20.5F)};
        for (int spoke = 0; spoke <= 50; ++spoke) {
            const float angle = static_cast<float>(spoke % 50) * 0.1256F;
            const float w = 1 + static_cast<float>(spoke % 5);
            fan.push_back({{9 * w * std::cos(angle), 9 * w * std::sin(angle), 0, w}});
        }
        scene.draw(fan);
        EXPECT_THAT(scene.picture(), testing::Each(Color{1, 0, 0, 1})) << samples;
    }
}

TEST(EmulatedRaster, PositionsThatAreNotNumbersDrawNothing) {
    Scene scene(4);
    for (const float wild : {NAN, INFINITY})
        scene.draw({{{-1, -1, 0, 1}}, {{wild, -1, 0, 1}}, {{-1, 3, 0, 1}}});
    scene.draw({{{0, 0, 0, 0}}, {{1, -1, 0, 1}}, {{-1, 1, 0, 1}}});
    EXPECT_THAT(digitsOf(scene), testing::Each("0000"));
}

TEST(EmulatedRaster, HelpersGiveDerivativesOnALonePixel) {
    Scene scene(4);
    scene.draw(
        {scene.at(1.25F, 1.25F, 0, {0, 0}), scene.at(2, 1.25F, 0, {3, 0}), scene.at(1.25F, 2, 0, {0, 6})},
        "layout(location = 0) in vec4 tint; void main() { result = vec4(dFdx(tint.x), dFdy(tint.y), "
        "tint.xy); }");
    EXPECT_THAT(scene.picture()[5], testing::Pointwise(testing::FloatNear(1e-5F), Color{4, 8, 1, 2}));
}

TEST(EmulatedRaster, InterpolatesAsTheDriverDoes) {
    for (const std::string qualifier : {"", "flat", "noperspective"}) {
        Scene scene(64);
        scene.draw(Dice().vertices(60), "layout(location = 0) " + qualifier + R"( in vec4 tint;
            void main() { result = vec4(tint.xy, gl_FragCoord.zw) * (gl_FrontFacing ? 1 : -1); })");
        EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U) << qualifier;
    }
}

TEST(EmulatedRaster, ClipsAsTheDriverDoes) {
    Scene scene(64);
    std::vector<Vertex> vertices = Dice().vertices(30, 2.5F);
    for (size_t behind = 0; behind < vertices.size(); behind += 7)
        vertices[behind].position[3] *= -1;
    scene.draw(vertices);
    EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 2U);
}

TEST(EmulatedRaster, ObeysClipAndCullDistances) {
    Scene scene(64);
    scene.draw(Dice().vertices(60), plainFragmentShader, R"(
        layout(location = 0) out vec4 tint;
        out float gl_ClipDistance[2];
        out float gl_CullDistance[1];
        void main() {
            gl_Position = position;
            tint = color;
            gl_ClipDistance = float[](color.r - 0.3, color.g - 0.2);
            gl_CullDistance[0] = color.b - 0.7;
        })");
    EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 2U);
}

TEST(EmulatedRaster, CullsWithinAFlippedViewportAndAScissor) {
    Scene scene(64);
    scene.next.viewports = {{8, 60, 48, -52, 0.75F, 0.25F}};
    scene.next.scissors = {{{13, 0}, {35, 41}}};
    scene.pipeline.raster.cullMode = VK_CULL_MODE_BACK_BIT;
    scene.draw(Dice().vertices(60),
               "layout(location = 0) in vec4 tint; void main() { result = vec4(tint.rgb, gl_FragCoord.z); }");
    EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U);
}

TEST(EmulatedRaster, AssemblesEveryTopologyWithRestarts) {
    for (int topology = 0; topology < VK_PRIMITIVE_TOPOLOGY_PATCH_LIST; ++topology) {
        Scene scene(64);
        scene.pipeline.vertexInput.topology = static_cast<VkPrimitiveTopology>(topology);
        const bool isStrip =
            topology == 2 || topology == 4 || topology == 5 || topology == 7 || topology == 9;
        std::vector<uint16_t> indices;
        for (uint16_t place = 0; place < 26; ++place)
            indices.push_back(isStrip && place == 12 ? 0xffff : place * 7 % 20);
        scene.pipeline.vertexInput.primitiveRestart = isStrip;
        scene.next = {.indices = {scene.addBuffer(Blob::copyOf(indices))},
                      .indexType = VK_INDEX_TYPE_UINT16,
                      .count = 24,
                      .first = 2,
                      .vertexOffset = 3};
        scene.draw(Dice().vertices(23, 0.9F),
                   "layout(location = 0) flat in vec4 tint; void main() { result = tint; }");
        EXPECT_LE(scene.differencesFromDriver(scene.target, 0), 4U) << topology;
    }
}

TEST(EmulatedRaster, DrawsWideLinesAsRectangles) {
    Scene scene(8);
    scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    scene.pipeline.raster.lineWidth = 3;
    scene.draw({scene.at(2, 1.5F, 0, {0}), scene.at(6, 1.5F, 0, {8})});
    EXPECT_THAT(digitsOf(scene), testing::ElementsAre("00135700", "00135700", "00135700", "00000000",
                                                      "00000000", "00000000", "00000000", "00000000"));
}

TEST(EmulatedRaster, DrawsPointsAndPolygonModesAsTheDriverDoes) {
    for (const VkPolygonMode mode : {VK_POLYGON_MODE_FILL, VK_POLYGON_MODE_LINE, VK_POLYGON_MODE_POINT}) {
        Scene scene(64);
        scene.pipeline.raster.polygonMode = mode;
        if (mode == VK_POLYGON_MODE_FILL)
            scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
        scene.draw(Dice().vertices(12, 0.8F),
                   mode == VK_POLYGON_MODE_FILL ? "void main() { result = vec4(gl_PointCoord, 0, 1); }"
                                                : "void main() { result = vec4(1); }",
                   "void main() { gl_Position = position; gl_PointSize = 1 + floor(color.r * 8); }");
        EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-2), 4U) << mode;
    }
}

TEST(EmulatedRaster, DrawsInstancesFromIndirectRecords) {
    Scene scene(64);
    const std::vector<VkDrawIndirectCommand> records{{6, 3, 0, 0}, {0, 9, 0, 0}, {3, 2, 9, 5}};
    scene.next.indirect = {{scene.addBuffer(Blob::copyOf(records))}, 3, sizeof records[0]};
    scene.draw(Dice().vertices(12, 0.5F), plainFragmentShader, R"(
        layout(location = 0) out vec4 tint;
        void main() {
            gl_Position = position + vec4(gl_InstanceIndex * 0.04, 0, 0, 0);
            tint = vec4(gl_VertexIndex, gl_InstanceIndex, gl_DrawID, gl_BaseInstance);
        })");
    EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U);
}

TEST(EmulatedRaster, GivesTheSameBytesOnAnyNumberOfThreads) {
    Scene scene(100);
    addUpFragments(scene);
    scene.draw(Dice().vertices(300, 1.5F),
               "layout(location = 0) in vec4 tint; void main() { result = subgroupAdd(tint) + dFdx(tint); }");
    EXPECT_TRUE(std::ranges::equal(scene.emulated(scene.target, {.threads = 1}).bytes(),
                                   scene.emulated(scene.target, {.threads = 2}).bytes()));
}

TEST(EmulatedRaster, RefusesWhatItLacksByName) {
    Scene scene;
    scene.draw(scene.everywhere());
    scene.frame.pipelines[0].stages.push_back({.stage = VK_SHADER_STAGE_MESH_BIT_EXT, .shader = {0}});
    EXPECT_THAT([&] { scene.picture(); }, testing::ThrowsMessage<Error>(testing::HasSubstr("mesh")));
}

} // namespace
} // namespace reticle::emulated_tests
