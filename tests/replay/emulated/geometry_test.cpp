#include "tests/replay/emulated/scene.h"

#include <fmt/format.h>

namespace reticle::emulated_tests {
namespace {

// For each primitive that the draw assembles, the vertices that a geometry shader is given, as digits.
std::vector<std::string> primitivesGiven(VkPrimitiveTopology topology, const char* input, size_t vertices,
                                         bool lastProvokes = false) {
    Scene scene(8);
    scene.pipeline.vertexInput.topology = topology;
    scene.pipeline.raster.lastVertexProvokes = lastProvokes;
    scene.laterShaders[VK_SHADER_STAGE_GEOMETRY_BIT] = fmt::format("layout({}) in;", input) + R"(
        layout(points, max_vertices = 6) out;
        layout(location = 0) in int index[];
        layout(location = 0) out vec4 tint;
        void main() {
            for (int i = 0; i < gl_in.length(); i++) {
                gl_Position = vec4((vec2(i, gl_PrimitiveIDIn) + 0.5) / 4 - 1, 0, 1);
                tint = vec4(index[i], 0, 0, 1);
                EmitVertex();
            }
        })";
    scene.draw(std::vector<Vertex>(vertices), plainFragmentShader,
               "layout(location = 0) out int index; void main() { index = gl_VertexIndex; }");
    const std::vector<Color> picture = scene.picture();
    std::vector<std::string> primitives;
    for (size_t pixel = 0; pixel < picture.size(); ++pixel) {
        if (picture[pixel][3] == 0)
            continue;
        primitives.resize(pixel / 8 + 1);
        primitives.back() += std::to_string(static_cast<int>(picture[pixel][0]));
    }
    return primitives;
}

// The orders are those of Vulkan's "Primitive Topologies".
TEST(EmulatedGeometry, IsGivenEachTopologysVerticesInOrder) {
    using testing::ElementsAre;
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_POINT_LIST, "points", 2), ElementsAre("0", "1"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_LINE_STRIP, "lines", 3), ElementsAre("01", "12"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, "triangles", 5),
                ElementsAre("012", "132", "234"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, "triangles", 4, true),
                ElementsAre("012", "213"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN, "triangles", 4),
                ElementsAre("120", "230"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY, "lines_adjacency", 9),
                ElementsAre("0123", "4567"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY, "lines_adjacency", 5),
                ElementsAre("0123", "1234"));
    EXPECT_THAT(primitivesGiven(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY, "triangles_adjacency", 7),
                ElementsAre("012345"));
    const auto strip = [](size_t vertices) {
        return primitivesGiven(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY, "triangles_adjacency",
                               vertices);
    };
    EXPECT_THAT(strip(7), ElementsAre("012543"));
    EXPECT_THAT(strip(8), ElementsAre("012643", "256740"));
    EXPECT_THAT(strip(10), ElementsAre("012643", "256840", "426987"));
}

TEST(EmulatedGeometry, APrimitiveOfTheWrongKindIsAnError) {
    EXPECT_THAT(
        [] { primitivesGiven(VK_PRIMITIVE_TOPOLOGY_LINE_LIST, "triangles", 6); },
        testing::ThrowsMessage<Error>(testing::HasSubstr("takes triangles, but the draw gives it lines")));
}

TEST(EmulatedGeometry, InstancesEmitStripsIntoLayersAndViewportsAsOnTheDriver) {
    Scene scene;
    scene.useLayers(3);
    scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    scene.next.viewports = {{0, 0, 32, 16, 0, 1}, {0, 16, 16, 16, 0, 1}};
    scene.next.scissors.assign(2, scene.pass.area);
    scene.laterShaders[VK_SHADER_STAGE_GEOMETRY_BIT] = R"(
        layout(points, invocations = 3) in;
        layout(triangle_strip, max_vertices = 9) out;
        layout(location = 0) in vec4 given[];
        layout(location = 0) flat out vec4 tint;
        void main() {
            for (int i = 0; i < 6 + gl_PrimitiveIDIn % 4; i++) {
                gl_Position = gl_in[0].gl_Position + vec4(i / 2 * 0.25, i % 2 * 0.375, 0, 0);
                gl_Layer = gl_InvocationID;
                gl_ViewportIndex = gl_PrimitiveIDIn % 2;
                gl_PrimitiveID = 10 * gl_PrimitiveIDIn;
                tint = given[0] + i;
                EmitVertex();
                if (i == 2 + gl_InvocationID)
                    EndPrimitive();
            }
        })";
    scene.draw(Dice().vertices(30, 0.8F), R"(
        layout(location = 0) flat in vec4 tint;
        void main() { result = vec4(tint.x, gl_Layer + 4 * gl_ViewportIndex, gl_PrimitiveID, gl_FrontFacing); })");
    EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-5), 0U);
}

TEST(EmulatedGeometry, DropsOtherStreamsAndVerticesPastItsMost) {
    Scene scene(4);
    scene.laterShaders[VK_SHADER_STAGE_GEOMETRY_BIT] = R"(
        layout(triangles) in;
        layout(points, max_vertices = 2) out;
        layout(location = 0) out vec4 tint;
        void at(float x) { gl_Position = vec4(x / 2 - 0.75, -0.75, 0, 1); tint = vec4(1); }
        void main() {
            at(0); EmitStreamVertex(0);
            at(1); EmitStreamVertex(1); EndStreamPrimitive(1);
            at(2); EmitStreamVertex(0);
            at(3); EmitStreamVertex(0);
        })";
    scene.draw(scene.everywhere());
    const std::vector<Color> picture = scene.picture();
    EXPECT_THAT((std::array{picture[0][0], picture[1][0], picture[2][0], picture[3][0]}),
                testing::ElementsAre(1, 0, 1, 0));
}

} // namespace
} // namespace reticle::emulated_tests
