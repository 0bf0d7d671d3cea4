#include "tests/replay/gpu/gpu_scene.h"

namespace reticle::gpu_test {
namespace {

constexpr const char* writesPushed = R"(
    layout(push_constant) uniform Push { float value; };
    layout(location = 0) out float color;
    void main() { color = value; })";

// A point in the column that the attribute names, of a picture four wide.
constexpr const char* pointInColumn = R"(
    layout(location = 0) in float column;
    void main() { gl_Position = vec4((column + 0.5) / 2 - 1, 0, 0, 1); gl_PointSize = 1; })";

VkPipelineColorBlendAttachmentState additive() {
    return {VK_TRUE,
            VK_BLEND_FACTOR_ONE,
            VK_BLEND_FACTOR_ONE,
            VK_BLEND_OP_ADD,
            VK_BLEND_FACTOR_ONE,
            VK_BLEND_FACTOR_ONE,
            VK_BLEND_OP_ADD,
            0xF};
}

TEST(GpuDrawing, RowZeroIsTheTop) {
    Scene scene;
    const ResourceId color = scene.target(2, 2);
    const Pipeline pipeline = scene.graphics(
        "layout(location = 0) out float c; void main() { c = gl_FragCoord.x + 10 * gl_FragCoord.y; }");
    scene.drawInto(color, {.pipeline = scene.frame.add(pipeline), .count = 3});
    EXPECT_THAT(scene.result<float>(color), ElementsAre(5.5, 6.5, 15.5, 16.5));
}

TEST(GpuDrawing, APassThatIsCutShortKeepsWhatItDrew) {
    Scene scene;
    const ResourceId color = scene.target(2);
    const ResourceId depth = scene.image({.format = VK_FORMAT_D32_SFLOAT, .width = 2});
    Pipeline tested = scene.graphics(writesPushed);
    tested.depthStencil = {.depthTest = true, .depthWrite = true};
    const PipelineId pipeline = scene.frame.add(tested);
    scene.beginPass({.colors = {{{color}, VK_ATTACHMENT_LOAD_OP_CLEAR, floats(7)}},
                     .depthStencil = {{depth}, VK_ATTACHMENT_LOAD_OP_CLEAR, floats(1)}});
    scene.add(
        Draw{.pipeline = pipeline, .inputs = pushing(0.25), .scissors = {{{1, 0}, {50, 50}}}, .count = 3});
    scene.add(Draw{.pipeline = pipeline, .inputs = pushing(0.5), .count = 3});
    scene.add(ClearAttachment{.value = floats(9), .rect = {{{}, {1, 1}}, 0, 1}});
    scene.add(EndPass{});
    EXPECT_THAT(scene.result<float>(color, {.commandCount = 1}), ElementsAre(7, 7));
    EXPECT_THAT(scene.result<float>(color, {.commandCount = 2}), ElementsAre(7, 0.25));
    EXPECT_THAT(scene.result<float>(color, {.commandCount = 4}), ElementsAre(9, 0.25));
    EXPECT_THAT(scene.result<float>(depth), ElementsAre(0.5, 0.25));
}

TEST(GpuDrawing, DrawsIndexedAndIndirect) {
    Scene scene;
    const ResourceId color = scene.target(4);
    Pipeline points = scene.graphics(writesPushed, pointInColumn);
    points.vertexInput = {{{0, 4}}, {{0, 0, VK_FORMAT_R32_SFLOAT}}, VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    points.blend.attachments = {additive()};
    Draw draw{.pipeline = scene.frame.add(points),
              .inputs = pushing(1),
              .vertexBuffers = {{scene.buffer<float>({0, 1, 2, 3})}},
              .indices = {scene.buffer<uint16_t>({0, 2, 2, 0})},
              .indexType = VK_INDEX_TYPE_UINT16,
              .count = 2,
              .first = 1,
              .vertexOffset = 1};
    scene.drawInto(color, draw);
    EXPECT_THAT(scene.result<float>(color), ElementsAre(0, 0, 0, 2));

    // The count buffer lets only the first of these run: five instances of vertex 1.
    draw.indices = {};
    draw.indirect = {
        {scene.buffer<uint32_t>({1, 5, 1, 0, 1, 1, 0, 0})}, 2, 16, {scene.buffer<uint32_t>({1})}};
    scene.drawInto(color, draw);
    EXPECT_THAT(scene.result<float>(color), ElementsAre(0, 5, 0, 2));
}

TEST(GpuDrawing, ADrawReadsWhatTheLastOneWroteThroughAnInputAttachment) {
    Scene scene;
    const ResourceId color = scene.target(2);
    const PipelineId doubles = scene.frame.add(scene.graphics(R"(
        layout(input_attachment_index = 0, binding = 0) uniform subpassInput before;
        layout(location = 0) out float color;
        void main() { color = 2 * subpassLoad(before).r; })"));
    scene.beginPass({.colors = {{{color}, VK_ATTACHMENT_LOAD_OP_CLEAR, floats(3)}}, .inputs = {{color}}});
    for (int i = 0; i < 2; ++i)
        scene.add(Draw{.pipeline = doubles,
                       .inputs = {{bound(0, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, {.image = {color}})}},
                       .count = 3});
    scene.add(EndPass{});
    EXPECT_THAT(scene.result<float>(color), ElementsAre(12, 12));
}

TEST(GpuDrawing, RunsTessellationAndGeometryStages) {
    Scene scene;
    const ResourceId color = scene.target(2);
    Pipeline pipeline = scene.graphics(
        "layout(location = 0) in float v; layout(location = 0) out float c; void main() { c = v; }",
        "void main() {}");
    pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    pipeline.stages.push_back(scene.stage(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, R"(
        layout(vertices = 1) out;
        void main() { gl_TessLevelInner[0] = 1; for (int i = 0; i < 3; ++i) gl_TessLevelOuter[i] = 1; })"));
    pipeline.stages.push_back(scene.stage(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, R"(
        layout(triangles) in;
        void main() { gl_Position = vec4(gl_TessCoord.xy * 4 - 1, 0, 1); })"));
    pipeline.stages.push_back(scene.stage(VK_SHADER_STAGE_GEOMETRY_BIT, R"(
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        layout(location = 0) out float v;
        void main() { for (int i = 0; i < 3; ++i) { gl_Position = gl_in[i].gl_Position; v = 4; EmitVertex(); } })"));
    scene.drawInto(color, {.pipeline = scene.frame.add(pipeline), .count = 3});
    EXPECT_THAT(scene.result<float>(color), Each(testing::FloatEq(4)));
}

TEST(GpuSamples, AreDrawnOneByOneAndResolvedWhenThePassEnds) {
    Scene scene;
    const ResourceId samples = scene.target(2, 1, 4);
    const ResourceId resolved = scene.target(2);
    Pipeline pipeline = scene.graphics(
        "layout(location = 0) out float c; void main() { c = gl_SampleID + 10 * floor(gl_FragCoord.x); }");
    pipeline.multisample.samples = 4;
    scene.beginPass({.colors = {{.view = {samples}, .resolve = {resolved}}}});
    scene.add(Draw{.pipeline = scene.frame.add(pipeline), .count = 3});
    scene.add(EndPass{});
    EXPECT_THAT(scene.result<float>(samples), ElementsAre(0, 1, 2, 3, 10, 11, 12, 13));
    EXPECT_THAT(scene.result<float>(resolved), ElementsAre(1.5, 11.5));
    EXPECT_THAT(scene.result<float>(resolved, {.commandCount = 2}), ElementsAre(0, 0));
}

TEST(GpuSamples, ReachAShaderInTheirOrder) {
    Scene scene;
    const ResourceId samples = scene.image<float>({.format = VK_FORMAT_R32_SFLOAT, .width = 2, .samples = 4},
                                                  {1, 2, 3, 4, 5, 6, 7, 8});
    const ResourceId color = scene.target(2);
    const PipelineId pipeline = scene.frame.add(scene.graphics(R"(
        layout(binding = 0) uniform sampler2DMS samples;
        layout(location = 0) out float color;
        void main() { color = texelFetch(samples, ivec2(gl_FragCoord.xy), 2).r; })"));
    scene.drawInto(color,
                   {.pipeline = pipeline,
                    .inputs = {{bound(0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {.image = {samples}})}},
                    .count = 3});
    EXPECT_THAT(scene.result<float>(color), ElementsAre(3, 7));
}

TEST(GpuDrawing, StencilLiesAfterDepthInEachTexel) {
    Scene scene;
    const ResourceId color = scene.target(2);
    const auto half = std::bit_cast<uint32_t>(0.5F);
    const ResourceId depth =
        scene.image<uint32_t>({.format = VK_FORMAT_D32_SFLOAT_S8_UINT, .width = 2}, {half, 3, half, 4});
    Pipeline pipeline = scene.graphics(writesPushed);
    const VkStencilOpState ifFour{.passOp = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
                                  .compareOp = VK_COMPARE_OP_EQUAL,
                                  .compareMask = 255,
                                  .writeMask = 255,
                                  .reference = 4};
    pipeline.depthStencil = {
        .depthTest = true, .depthWrite = true, .stencilTest = true, .front = ifFour, .back = ifFour};
    scene.beginPass({.colors = {{{color}}}, .depthStencil = {{depth}}});
    scene.add(Draw{.pipeline = scene.frame.add(pipeline), .inputs = pushing(0.25), .count = 3});
    scene.add(EndPass{});
    EXPECT_THAT(scene.result<uint32_t>(depth), ElementsAre(half, 3, std::bit_cast<uint32_t>(0.25F), 5));
}

} // namespace
} // namespace reticle::gpu_test
