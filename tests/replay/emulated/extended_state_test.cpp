// What Vulkan's later versions and extensions add to a draw.
#include "tests/replay/emulated/scene.h"

#include <fmt/format.h>

#include <cmath>

namespace reticle::emulated_tests {
namespace {

// Old drivers lack some of it, and must then say so by name.
void expectAsOnDriver(const Scene& scene, const char* feature, double tolerance = 1e-4) {
    try {
        EXPECT_EQ(scene.differencesFromDriver(scene.target, tolerance), 0U) << feature;
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr(fmt::format("needs {}", feature)));
    }
}

TEST(EmulatedExtensions, TheLastVertexCanProvoke) {
    for (const auto topology :
         {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
          VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY}) {
        Scene scene;
        scene.pipeline.vertexInput.topology = topology;
        scene.pipeline.raster.lastVertexProvokes = true;
        scene.draw(Dice().vertices(12), "layout(location = 0) flat in vec4 tint; void main() { result = "
                                        "gl_FrontFacing ? tint : -tint; }");
        expectAsOnDriver(scene, "provokingVertexLast");
    }
}

TEST(EmulatedExtensions, DepthIsClippedApartFromClampingAndCanStartAtMinusOne) {
    const auto depthDrawn = [](const RasterState& raster, float z, const char* feature) {
        Scene scene(4);
        scene.pipeline.raster = raster;
        scene.attachDepth(VK_FORMAT_D32_SFLOAT);
        scene.next.viewports = {{0, 0, 2, 4, 0.25F, 0.75F}};
        const std::string shader = "void main() { result = vec4(gl_FragCoord.z); }";
        scene.draw(scene.everywhere(z), shader);
        scene.next.viewports[0].x = 2;
        scene.draw(scene.everywhere(0.5F), shader);
        expectAsOnDriver(scene, feature);
        return scene.picture()[0][0];
    };
    EXPECT_EQ(depthDrawn({.depthFromMinusOne = true}, -0.5F, "depthClipControl"), 0.375F);
    EXPECT_EQ(depthDrawn({.depthFromMinusOne = true}, -1.25F, "depthClipControl"), 0);
    EXPECT_EQ(depthDrawn({.depthClip = false}, 1.25F, "depthClipEnable"), 0.875F);
    EXPECT_EQ(depthDrawn({.depthClamp = true, .depthClip = true}, 1.25F, "depthClipEnable"), 0);
}

TEST(EmulatedExtensions, ADivisorSharesAnElementAmongInstances) {
    for (const uint32_t divisor : {0, 3}) {
        Scene scene(8);
        VertexInputState& input = scene.pipeline.vertexInput;
        input.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
        input.bindings[0].inputRate = VK_VERTEX_INPUT_RATE_INSTANCE;
        input.divisors = {{0, divisor}};
        scene.next = {.count = 1, .instances = 7, .firstInstance = 1};
        scene.draw({{{}, {10}}, {{}, {11}}, {{}, {12}}, {{}, {13}}}, plainFragmentShader, R"(
            layout(location = 0) out vec4 tint;
            void main() { gl_Position = vec4(gl_InstanceIndex / 4.0 - 0.875, -0.875, 0, 1); gl_PointSize = 1; tint = color; })");
        const std::vector<Color> picture = scene.picture();
        for (uint32_t instance = 0; instance < 7; ++instance)
            EXPECT_EQ(picture[1 + instance][0], 11 + (divisor == 0 ? 0 : instance / divisor));
        expectAsOnDriver(scene, "vertexAttributeInstanceRate");
    }
}

TEST(EmulatedExtensions, EachViewIsClearedAndDrawnInItsOwnLayer) {
    Scene scene(4);
    scene.useLayers(4);
    scene.pass.layers = 1;
    scene.pass.viewMask = 0b1010;
    scene.pass.colors[0].clear = toTexel({9, 9, 9, 9});
    scene.draw({scene.at(0, 0), scene.at(0, 3), scene.at(3, 0)}, R"(
        #extension GL_EXT_multiview : require
        layout(location = 0) in vec4 tint;
        void main() { result = vec4(tint.x, gl_ViewIndex, 0, 1); })",
               R"(
        #extension GL_EXT_multiview : require
        layout(location = 0) out vec4 tint;
        void main() { gl_Position = position; tint = vec4(10 * gl_ViewIndex); })");
    const std::vector<Color> picture = scene.picture();
    EXPECT_THAT((std::array{picture[0], picture[16], picture[32], picture[48]}),
                testing::ElementsAre(Color{}, Color{10, 1, 0, 1}, Color{}, Color{30, 3, 0, 1}));
    EXPECT_THAT((std::array{picture[15][0], picture[31][0], picture[47][0], picture[63][0]}),
                testing::ElementsAre(0, 9, 0, 9));
    expectAsOnDriver(scene, "multiview");
}

// Lavapipe reads layer 0 here, so it is no reference.
TEST(EmulatedExtensions, AnInputAttachmentIsReadInTheFragmentsOwnLayer) {
    Scene scene(4);
    scene.useLayers(2);
    const ImageShape shape = *scene.frame[scene.target].image;
    std::vector<Color> given(32);
    for (size_t texel = 0; texel < given.size(); ++texel)
        given[texel].fill(static_cast<float>(texel));
    const ImageView input{scene.addImage(shape, Blob::copyOf(given)), VK_IMAGE_VIEW_TYPE_2D_ARRAY};
    scene.pass.inputs = {input};
    scene.bind(VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, {.image = input});
    scene.next.instances = 2;
    scene.draw(scene.everywhere(), R"(
        layout(input_attachment_index = 0, binding = 0) uniform subpassInput earlier;
        void main() { result = subpassLoad(earlier); })",
               R"(
        #extension GL_ARB_shader_viewport_layer_array : require
        void main() { gl_Position = position; gl_Layer = gl_InstanceIndex; })");
    EXPECT_EQ(scene.picture(), given);
}

TEST(EmulatedExtensions, AVertexShaderChoosesLayersAndViewportsAsOnTheDriver) {
    Scene scene;
    scene.useLayers(2);
    scene.next = {.viewports = {{0, 0, 32, 16, 0, 1}, {0, 16, 16, 16, 0, 1}},
                  .scissors = {scene.pass.area, scene.pass.area},
                  .instances = 3};
    scene.draw(Dice().vertices(6), "void main() { result = vec4(gl_Layer, gl_ViewportIndex, 0, 1); }", R"(
        #extension GL_ARB_shader_viewport_layer_array : require
        void main() { gl_Position = position; gl_Layer = gl_InstanceIndex % 2; gl_ViewportIndex = gl_InstanceIndex / 2; })");
    EXPECT_EQ(scene.differencesFromDriver(scene.target, 0), 0U);
}

TEST(EmulatedExtensions, BarycentricsWeighTheVerticesAsInterpolationDoes) {
    Scene scene(16);
    scene.draw({{{-1, -1, 0, 1}, {3}}, {{2, -2, 0, 2}, {5}}, {{-4, 4, 0, 4}, {11}}}, R"(
        #extension GL_EXT_fragment_shader_barycentric : require
        layout(location = 0) pervertexEXT in vec4 tint[];
        void main() {
            result = vec4(gl_BaryCoordNoPerspEXT, dot(gl_BaryCoordEXT, vec3(tint[0].x, tint[1].x, tint[2].x)));
        })");
    const auto [a, b, c] = std::array{7 / 16.0F, 3.5F / 16, 5.5F / 16};
    const float weighed = (3 * a + 5 * b / 2 + 11 * c / 4) / (a + b / 2 + c / 4);
    EXPECT_THAT(scene.picture()[5 * 16 + 3],
                testing::Pointwise(testing::FloatNear(1e-5F), Color{a, b, c, weighed}));
}

// Vulkan's "Basic Polygon Rasterization", at an offset and at the third of the standard four samples.
TEST(EmulatedExtensions, InterpolationFunctionsAreExactInPerspectiveAlsoPerSample) {
    const auto expected = [](float x, float y) {
        const auto [a, b, c] = std::array{1 - (x + y) / 4, x / 4, y / 4};
        return (3 * a + 5 * b / 2 + 11 * c / 4) / (a + b / 2 + c / 4);
    };
    for (const float shading : {0.0F, 1.0F}) {
        Scene scene(4, VK_FORMAT_R32G32B32A32_SFLOAT, 4);
        scene.pipeline.multisample.minSampleShading = shading;
        scene.draw({{{-1, -1, 0, 1}, {3}}, {{2, -2, 0, 2}, {5}}, {{-4, 4, 0, 4}, {11}}}, R"(
            layout(location = 0) in vec4 tint;
            void main() {
                result = vec4(interpolateAtOffset(tint, vec2(0.25, -0.375)).x, interpolateAtSample(tint, 2).x, tint.x, 1);
            })");
        const Color wanted{expected(1.75F, 0.125F), expected(1.125F, 0.625F),
                           shading == 0 ? expected(1.5F, 0.5F) : expected(1.875F, 0.375F), 1};
        EXPECT_THAT(scene.picture()[4 + 1], testing::Pointwise(testing::FloatNear(1e-4F), wanted));
    }
}

TEST(EmulatedExtensions, InterpolationFunctionsGiveWhatTheDriverDoes) {
    Scene scene(16, VK_FORMAT_R32G32B32A32_SFLOAT, 4);
    std::vector<Vertex> vertices = Dice().vertices(6);
    scene.draw(vertices, R"(
        layout(location = 0) noperspective in vec4 tint;
        void main() {
            result = vec4(interpolateAtOffset(tint, vec2(0.25, -0.375)).x, interpolateAtSample(tint, 3).y, gl_SamplePosition);
        })");
    expectAsOnDriver(scene, "sampleRateShading", 2e-3);
}

TEST(EmulatedExtensions, AShaderExportsTheStencilReference) {
    Scene scene(4);
    const ResourceId stencil = scene.attachDepth(VK_FORMAT_S8_UINT);
    DepthStencilState& state = scene.pipeline.depthStencil;
    state.stencilTest = true;
    state.front = state.back = {
        .passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = 255, .reference = 1};
    scene.draw(scene.everywhere(), R"(
        #extension GL_ARB_shader_stencil_export : require
        void main() { gl_FragStencilRefARB = 300 + int(gl_FragCoord.x); result = vec4(1); })");
    EXPECT_EQ(scene.emulated(stencil).bytes()[3], std::byte{303 % 256});
    EXPECT_EQ(scene.differencesFromDriver(stencil, 0), 0U);
}

TEST(EmulatedExtensions, ByteIndicesRestartAndACountBufferLimitsIndirectDraws) {
    Scene scene;
    scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    scene.pipeline.vertexInput.primitiveRestart = true;
    const std::vector<uint8_t> indices{0, 1, 2, 255, 3, 4, 5, 6};
    const std::vector<VkDrawIndexedIndirectCommand> records{
        {8, 1, 0, 0, 0}, {3, 1, 4, 4, 0}, {3, 1, 0, 9, 0}};
    scene.next = {.indices = {scene.addBuffer(Blob::copyOf(indices))},
                  .indexType = VK_INDEX_TYPE_UINT8_EXT,
                  .indirect = IndirectDraws{{scene.addBuffer(Blob::copyOf(records))},
                                            3,
                                            sizeof records[0],
                                            {scene.addBuffer(Blob::copyOf(std::vector<uint32_t>{2}))}}};
    Dice dice;
    std::vector<Vertex> vertices(12);
    for (Vertex& vertex : vertices) {
        const float x = std::floor(dice.between(1, 31));
        const float y = std::floor(dice.between(1, 31));
        vertex = scene.at(x, y, 0.5F, dice.color());
    }
    scene.draw(vertices);

    // The first record's two strips, and the second's one triangle.
    std::vector<Vertex> spelledOut;
    for (const size_t index : {0, 1, 2, 3, 4, 5, 4, 6, 5, 7, 8, 9})
        spelledOut.push_back(vertices[index]);
    Scene list;
    list.draw(spelledOut);
    EXPECT_THAT(list.picture(), testing::Contains(testing::Ne(Color{})));
    EXPECT_EQ(scene.picture(), list.picture());
}

} // namespace
} // namespace reticle::emulated_tests
