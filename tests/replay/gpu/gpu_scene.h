// Builds small frames by hand, and runs them on the GPU with the validation layers on.
#pragma once

#include "frontend/glsl/compile.h"
#include "replay/gpu/gpu_replay.h"
#include "tests/support/failure.h"

#include <gmock/gmock.h>

#include <bit>
#include <cstdlib>

namespace reticle::gpu_test {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

inline Texel floats(float r, float g = 0, float b = 0, float a = 0) {
    return std::bit_cast<Texel>(std::array{r, g, b, a});
}

// One worker serves every test that does not harm it.
inline GpuReplay& validatingGpu() {
    static GpuReplay gpu({});
    if (gpu.workerId() == 0) {
        ::setenv("RETICLE_VALIDATE", "1", 1);
        gpu.device();
        ::unsetenv("RETICLE_VALIDATE");
    }
    return gpu;
}

struct Scene {
    // Covers the viewport, at the depth of the first push constant.
    static constexpr const char* coveringVertices = R"(
        layout(push_constant) uniform Push { float depth; };
        void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, depth, 1); })";

    Frame frame;

    template <class T>
    ResourceId buffer(const std::vector<T>& values) {
        return frame.add(Resource{.size = values.size() * sizeof(T), .contents = Blob::copyOf(values)});
    }

    template <class T = uint8_t>
    ResourceId image(const ImageShape& shape, const std::vector<T>& values = {}) {
        return frame.add(Resource{.size = byteSize(shape), .image = shape, .contents = Blob::copyOf(values)});
    }

    ResourceId target(uint32_t width, uint32_t height = 1, uint32_t samples = 1) {
        return image({.format = VK_FORMAT_R32_SFLOAT, .width = width, .height = height, .samples = samples});
    }

    PipelineStage stage(VkShaderStageFlagBits kind, const std::string& text) {
        const CompileRequest request{.source = {.name = "test.glsl", .text = "#version 450\n" + text},
                                     .stage = kind};
        return {kind, frame.add(compileGlsl(request, {}).shader)};
    }

    Pipeline graphics(const std::string& fragment, const std::string& vertex = coveringVertices) {
        return {.stages = {stage(VK_SHADER_STAGE_VERTEX_BIT, vertex),
                           stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)}};
    }

    PipelineId compute(const std::string& text) {
        return frame.add(Pipeline{.stages = {stage(VK_SHADER_STAGE_COMPUTE_BIT, text)}});
    }

    void add(Action action) { frame.commands.push_back({std::move(action)}); }

    // Over the whole of the first attachment.
    void beginPass(BeginPass pass) {
        const ImageShape shape =
            frame[(pass.colors.empty() ? pass.depthStencil : pass.colors[0]).view.image].image.value();
        pass.area = {{}, {shape.width, shape.height}};
        add(std::move(pass));
    }

    void drawInto(ResourceId color, Draw draw) {
        beginPass({.colors = {{.view = {color}}}});
        add(std::move(draw));
        add(EndPass{});
    }

    template <class T>
    std::vector<T> result(ResourceId id, ReplayRequest request = {}, GpuReplay& gpu = validatingGpu()) const {
        Progress progress;
        request.wanted = {id};
        const ReplayResult outcome = gpu.run(frame, request, progress);
        EXPECT_THAT(outcome.notices, testing::IsEmpty());
        const std::span<const T> values = outcome.contents.at(id).template as<T>();
        return {values.begin(), values.end()};
    }

    std::string failure(GpuReplay& gpu = validatingGpu()) const {
        Progress progress;
        return failureOf([&] { gpu.run(frame, {}, progress); });
    }
};

inline DescriptorBinding bound(uint32_t binding, VkDescriptorType type, const Descriptor& descriptor) {
    return {.binding = binding, .type = type, .elements = {descriptor}};
}

inline DescriptorBinding storage(uint32_t binding, ResourceId buffer) {
    return bound(binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.buffer = {buffer}});
}

inline ShaderInputs pushing(float value) {
    const auto bytes = std::bit_cast<std::array<std::byte, sizeof(float)>>(value);
    return {.pushConstants = {bytes.begin(), bytes.end()}};
}

} // namespace reticle::gpu_test
