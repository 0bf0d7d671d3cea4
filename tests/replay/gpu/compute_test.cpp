#include "tests/replay/gpu/gpu_scene.h"

#include <numeric>

namespace reticle::gpu_test {
namespace {

constexpr const char* addsUniform = R"(
    layout(binding = 0) buffer Data { uint data[]; };
    layout(binding = 1) uniform Step { uint amount; };
    void main() { data[gl_GlobalInvocationID.x] += amount; })";

struct Adding : Scene {
    ResourceId data = buffer<uint32_t>({1, 2, 3, 4});
    ResourceId amount = buffer<uint32_t>({10, 0, 0, 0});
    Dispatch dispatch{compute(addsUniform),
                      {{storage(0, data), bound(1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, {.buffer = {amount}})}},
                      {4, 1, 1}};
};

TEST(GpuCompute, EveryRunStartsFromTheFirstContents) {
    Adding scene;
    scene.add(scene.dispatch);
    EXPECT_THAT(scene.result<uint32_t>(scene.data, {.repeat = 3}), ElementsAre(11, 12, 13, 14));
    EXPECT_THAT(scene.result<uint32_t>(scene.data), ElementsAre(11, 12, 13, 14));
}

TEST(GpuCompute, ANewUniformReplacesTheCachedOne) {
    Adding scene;
    scene.add(scene.dispatch);
    EXPECT_THAT(scene.result<uint32_t>(scene.data), ElementsAre(11, 12, 13, 14));
    scene.frame.resources[scene.amount.index].contents = Blob::copyOf(std::array{100});
    EXPECT_THAT(scene.result<uint32_t>(scene.data), ElementsAre(101, 102, 103, 104));
}

TEST(GpuCompute, AHostWriteLiesBetweenSubmissions) {
    Adding scene;
    scene.add(scene.dispatch);
    scene.add(WriteBuffer{scene.amount, 0, Blob::copyOf(std::array{200}), true});
    scene.add(Submit{});
    scene.add(scene.dispatch);
    EXPECT_THAT(scene.result<uint32_t>(scene.data), ElementsAre(211, 212, 213, 214));
    EXPECT_THAT(scene.result<uint32_t>(scene.data, {.commandCount = 1}), ElementsAre(11, 12, 13, 14));
    EXPECT_THAT(scene.result<uint32_t>(scene.data, {.commandCount = 0}), ElementsAre(1, 2, 3, 4));
}

TEST(GpuCompute, GroupsComeFromABufferOrStartAtABase) {
    Adding scene;
    Dispatch indirect = scene.dispatch;
    indirect.indirect = {scene.buffer<uint32_t>({9, 2, 1, 1}), 4};
    scene.add(indirect);
    scene.dispatch.groups[0] = 1;
    scene.dispatch.baseGroup[0] = 3;
    scene.add(scene.dispatch);
    EXPECT_THAT(scene.result<uint32_t>(scene.data), ElementsAre(11, 12, 3, 14));
}

TEST(GpuCompute, SpecializesConstantsOfEachSize) {
    Scene scene;
    const ResourceId out = scene.buffer<double>({0, 0, 0});
    const PipelineId pipeline = scene.compute(R"(
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const double scale = 1;
        layout(constant_id = 2) const bool negate = false;
        layout(binding = 0) buffer Out { double values[]; };
        void main() { values[gl_LocalInvocationIndex] = negate ? -scale : scale; })");
    scene.frame.pipelines[0].stages[0].specialization = {{0, 2}, {1, std::bit_cast<uint64_t>(0.1)}, {2, 1}};
    scene.add(Dispatch{pipeline, {{storage(0, out)}}});
    EXPECT_THAT(scene.result<double>(out), ElementsAre(-0.1, -0.1, 0));
}

TEST(GpuCompute, ReadsAndWritesTexelBuffers) {
    Scene scene;
    const BufferRange in{.buffer = scene.buffer<uint8_t>({0, 255, 0, 0, 255, 0, 0, 0}),
                         .format = VK_FORMAT_R8G8B8A8_UNORM};
    const BufferRange out{.buffer = scene.buffer<float>({5, 5}), .format = VK_FORMAT_R32_SFLOAT};
    const PipelineId pipeline = scene.compute(R"(
        layout(binding = 0) uniform samplerBuffer source;
        layout(binding = 1, r32f) uniform imageBuffer target;
        void main() { int i = int(gl_WorkGroupID.x); imageStore(target, i, texelFetch(source, i).gggg); })");
    scene.add(Dispatch{pipeline,
                       {{bound(0, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, {in}),
                         bound(1, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, {out})}},
                       {2, 1, 1}});
    EXPECT_THAT(scene.result<float>(out.buffer), ElementsAre(1, 0));
}

TEST(GpuCompute, SamplesACubeThroughASwizzle) {
    Scene scene;
    const ResourceId cube =
        scene.image<float>({.format = VK_FORMAT_R32_SFLOAT, .layers = 6}, {10, 11, 12, 13, 14, 15});
    const ResourceId out = scene.buffer<float>({0});
    const PipelineId pipeline = scene.compute(R"(
        layout(binding = 0) buffer Out { float value; };
        layout(binding = 1) uniform samplerCube sky;
        void main() { value = textureLod(sky, vec3(0, -1, 0), 0).b; })");
    const ImageView view{
        .image = cube, .type = VK_IMAGE_VIEW_TYPE_CUBE, .swizzle = {.b = VK_COMPONENT_SWIZZLE_R}};
    scene.add(Dispatch{pipeline,
                       {{storage(0, out), bound(1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                {.image = view, .sampler = Sampler{}})}}});
    EXPECT_THAT(scene.result<float>(out), ElementsAre(13));
}

TEST(GpuCompute, DecodesTexturesThatTheDeviceCannotRead) {
    Scene scene;
    const VkFormat rare = VK_FORMAT_R8G8_USCALED;
    const ResourceId texture =
        scene.image<uint8_t>({.format = rare, .width = 2, .levels = 2}, {1, 2, 3, 4, 5, 6});
    const BufferRange texels{.buffer = scene.buffer<uint8_t>({7, 8, 9, 10}), .offset = 2, .format = rare};
    const ResourceId out = scene.buffer(std::vector<float>(12));
    const PipelineId pipeline = scene.compute(R"(
        layout(binding = 0) buffer Out { vec4 values[]; };
        layout(binding = 1) uniform sampler2D picture;
        layout(binding = 2) uniform samplerBuffer texels;
        void main() {
            values[0] = texelFetch(picture, ivec2(0), 1);
            values[1] = textureLod(picture, vec2(5), 0);
            values[2] = texelFetch(texels, 0);
        })");
    Sampler bordered{.border = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    bordered.address.fill(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
    scene.add(Dispatch{
        pipeline,
        {{storage(0, out),
          bound(1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {.image = {texture}, .sampler = bordered}),
          bound(2, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, {texels})}}});
    Progress progress;
    const ReplayResult result = validatingGpu().run(scene.frame, {.wanted = {out}}, progress);
    EXPECT_THAT(result.contents.at(out).as<float>(), ElementsAre(5, 6, 0, 1, 1, 1, 0, 1, 9, 10, 0, 1));
    EXPECT_THAT(result.notices, Each(StartsWith("the device cannot read R8G8_USCALED")));
}

TEST(GpuCompute, LavapipeStoresAnyNumberOfSamples) {
    GpuReplay lavapipe({.device = "lavapipe"});
    for (const uint32_t count : {2, 16, 64}) {
        Scene scene;
        const ResourceId image = scene.target(2, 1, count);
        const PipelineId pipeline = scene.compute(R"(
            layout(binding = 0, r32f) uniform image2DMS picture;
            void main() {
                ivec2 id = ivec2(gl_WorkGroupID.xy);
                imageStore(picture, ivec2(id.y, 0), id.x, vec4(id.y * gl_NumWorkGroups.x + id.x));
            })");
        scene.add(Dispatch{
            pipeline, {{bound(0, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {.image = {image}})}}, {count, 2, 1}});
        std::vector<float> expected(2 * count);
        std::iota(expected.begin(), expected.end(), 0.0F);
        EXPECT_EQ(scene.result<float>(image, {}, lavapipe), expected);
    }
}

TEST(GpuRefusal, NamesAMissingFeatureOrExtension) {
    Scene scene;
    scene.frame.device.features = {"shaderInt64", "timeTravel"};
    EXPECT_THAT(scene.failure(), StartsWith("unsupported: the frame needs timeTravel, which "));
}

TEST(GpuRefusal, NamesALimit) {
    Scene scene;
    scene.add(Dispatch{scene.compute("layout(local_size_x = 1024, local_size_y = 1024) in; void main() {}")});
    EXPECT_THAT(scene.failure(), HasSubstr("needs maxComputeWorkGroupInvocations of 1048576"));
}

TEST(GpuRefusal, NamesAFormatAndASampleCount) {
    Scene scene;
    scene.beginPass({.colors = {{{scene.target(4, 4, 32)}}}});
    scene.add(EndPass{});
    EXPECT_THAT(scene.failure(), HasSubstr("needs 32 samples of R32_SFLOAT"));
}

TEST(GpuRefusal, NamesWhatAShaderUsesAndNothingBinds) {
    Adding scene;
    scene.dispatch.inputs.descriptors.pop_back();
    scene.add(scene.dispatch);
    EXPECT_THAT(scene.failure(), HasSubstr("uses 'Step' at set 0, binding 1, but nothing is bound there"));
}

TEST(GpuRefusal, KeepsBadModulesFromTheDriver) {
    Adding scene;
    scene.add(scene.dispatch);
    scene.frame.pipelines[0].stages[0].entry = "other";
    EXPECT_THAT(scene.failure(), HasSubstr("has no entry point 'other'"));

    Blob& module = scene.frame.shaders[0].spirv;
    std::vector<uint32_t> words(module.as<uint32_t>().begin(), module.as<uint32_t>().end());
    words.pop_back(); // OpFunctionEnd
    module = Blob::copyOf(words);
    EXPECT_THAT(scene.failure(), StartsWith("invalid-spirv"));

    words[6] = 6; // The first capability.
    module = Blob::copyOf(words);
    EXPECT_THAT(scene.failure(), HasSubstr("uses the SPIR-V capability Kernel"));
}

} // namespace
} // namespace reticle::gpu_test
