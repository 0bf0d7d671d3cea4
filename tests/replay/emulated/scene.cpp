#include "tests/replay/emulated/scene.h"

#include "frontend/glsl/compile.h"
#include "replay/gpu/gpu_replay.h"

#include <cmath>

namespace reticle::emulated_tests {
namespace {

std::vector<Texel> texelsOfImage(const ImageShape& shape, const Blob& contents) {
    const FormatInfo& format = formatInfo(shape.format);
    std::vector<Texel> texels;
    for (size_t at = 0; at < contents.size(); at += format.blockBytes)
        texels.push_back(decodeTexel(format, &contents.bytes()[at]));
    return texels;
}

bool areClose(const FormatInfo& format, const Texel& a, const Texel& b, double tolerance) {
    for (size_t channel = 0; channel < 4; ++channel) {
        const double x = toColor(a)[channel];
        const double y = toColor(b)[channel];
        const bool isInteger = format.isInteger() || (format.hasStencil && channel == 1);
        const bool isNear =
            std::abs(x - y) <= tolerance * std::max(1.0, std::abs(x)) || (std::isnan(x) && std::isnan(y));
        if (a[channel] != b[channel] && (isInteger || !isNear))
            return false;
    }
    return true;
}

} // namespace

Scene::Scene(uint32_t size, VkFormat format, uint32_t samples)
    : target(addImage({.format = format, .width = size, .height = size, .samples = samples})),
      pass{.area = {{0, 0}, {size, size}},
           .colors = {{.view = {target}, .load = VK_ATTACHMENT_LOAD_OP_CLEAR}}} {
    pipeline.multisample.samples = samples;
    pipeline.vertexInput.bindings = {{0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX}};
    pipeline.vertexInput.attributes = {{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
                                       {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(Color)}};
}

ResourceId Scene::addImage(const ImageShape& shape, Blob contents) {
    return frame.add(
        Resource{.label = "image", .size = byteSize(shape), .image = shape, .contents = std::move(contents)});
}

ResourceId Scene::addBuffer(const Blob& contents) {
    return frame.add(Resource{.label = "buffer", .size = contents.size(), .contents = contents});
}

ResourceId Scene::attachDepth(VkFormat format) {
    ImageShape shape = *frame[target].image;
    shape.format = format;
    pass.depthStencil = {
        .view = {addImage(shape)}, .load = VK_ATTACHMENT_LOAD_OP_CLEAR, .clear = toTexel({1})};
    pass.stencilLoad = VK_ATTACHMENT_LOAD_OP_CLEAR;
    pipeline.depthStencil.depthTest = pipeline.depthStencil.depthWrite = true;
    return pass.depthStencil.view.image;
}

void Scene::useLayers(uint32_t layers) {
    Resource& resource = frame.resources[target.index];
    pass.layers = resource.image->layers = layers;
    resource.size = byteSize(*resource.image);
    pass.colors[0].view.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
}

void Scene::bind(VkDescriptorType type, Descriptor descriptor) {
    std::vector<DescriptorBinding>& bindings = next.inputs.descriptors;
    bindings.push_back({0, static_cast<uint32_t>(bindings.size()), type, {std::move(descriptor)}});
}

Vertex Scene::at(float x, float y, float depth, Color color) const {
    const auto size = static_cast<float>(pass.area.extent.width);
    return {{2 * x / size - 1, 2 * y / size - 1, depth, 1}, color};
}

std::vector<Vertex> Scene::everywhere(float depth, Color color) const {
    return {{{-1, -1, depth, 1}, color}, {{-1, 3, depth, 1}, color}, {{3, -1, depth, 1}, color}};
}

PipelineStage Scene::compile(VkShaderStageFlagBits stage, const std::string& text) {
    const CompileRequest request{.source = {.name = "test.glsl", .text = "#version 460\n" + text},
                                 .stage = stage};
    return {.stage = stage, .shader = frame.add(compileGlsl(request, {}).shader)};
}

size_t Scene::draw(const std::vector<Vertex>& vertices, const std::string& fragmentShader,
                   const std::string& vertexShader) {
    if (!std::exchange(isInPass_, true))
        frame.commands.push_back({pass});
    pipeline.stages = {
        compile(VK_SHADER_STAGE_VERTEX_BIT,
                "layout(location = 0) in vec4 position; layout(location = 1) in vec4 color;" + vertexShader),
        compile(VK_SHADER_STAGE_FRAGMENT_BIT, "#extension GL_KHR_shader_subgroup_arithmetic : enable\n"
                                              "layout(location = 0) out vec4 result;" +
                                                  fragmentShader)};
    for (const auto& [stage, text] : laterShaders)
        pipeline.stages.push_back(compile(stage, text));
    Draw draw = next;
    draw.pipeline = frame.add(pipeline);
    draw.vertexBuffers = {{addBuffer(Blob::copyOf(vertices))}};
    if (draw.count == 0)
        draw.count = vertices.size();
    frame.commands.push_back({draw});
    return frame.commands.size() - 1;
}

size_t Scene::dispatch(const std::string& shader, Dispatch dispatch) {
    dispatch.pipeline = frame.add(Pipeline{.stages = {compile(VK_SHADER_STAGE_COMPUTE_BIT, shader)}});
    dispatch.inputs = next.inputs;
    return add(dispatch);
}

size_t Scene::add(Action action) {
    if (std::exchange(isInPass_, false))
        frame.commands.push_back({EndPass{}});
    frame.commands.push_back({std::move(action)});
    return frame.commands.size() - 1;
}

Frame Scene::finished() const {
    Frame whole = frame;
    if (isInPass_)
        whole.commands.push_back({EndPass{}});
    return whole;
}

Blob Scene::emulated(ResourceId resource, const EmulatorOptions& options) const {
    Progress progress;
    return EmulatedReplay(options).run(finished(), {.wanted = {resource}}, progress).contents.at(resource);
}

std::vector<Color> Scene::picture() const {
    std::vector<Color> colors;
    for (const Texel& texel : texelsOfImage(*frame[target].image, emulated(target)))
        colors.push_back(toColor(texel));
    return colors;
}

std::map<ResourceId, Blob> Scene::before(size_t command) const {
    ReplayRequest request{.commandCount = command};
    for (uint32_t index = 0; index < frame.resources.size(); ++index)
        request.wanted.push_back({index});
    Progress progress;
    return EmulatedReplay({}).run(finished(), request, progress).contents;
}

size_t Scene::differencesFromDriver(ResourceId image, double tolerance) const {
    // Vulkan leaves devices some freedom, so the tolerances in these tests are for one of them.
    static GpuReplay driver({.device = "llvmpipe"});
    Progress progress;
    const ImageShape& shape = *frame[image].image;
    const auto expected =
        texelsOfImage(shape, driver.run(finished(), {.wanted = {image}}, progress).contents.at(image));
    const auto actual = texelsOfImage(shape, emulated(image));
    EXPECT_THAT(expected, testing::Contains(testing::Ne(expected.front()))) << "a flat picture proves little";
    size_t differences = 0;
    for (size_t index = 0; index < expected.size(); ++index) {
        if (!areClose(formatInfo(shape.format), expected[index], actual.at(index), tolerance))
            ++differences;
    }
    return differences;
}

Blob Dice::bytes(size_t count) {
    Bytes bytes(count);
    for (std::byte& byte : bytes)
        byte = static_cast<std::byte>(word());
    return Blob(std::move(bytes));
}

std::vector<Vertex> Dice::vertices(size_t count, float reach) {
    std::vector<Vertex> vertices(count);
    for (Vertex& vertex : vertices) {
        const float w = between(0.5F, 3);
        vertex = {
            {between(-reach, reach) * w, between(-reach, reach) * w, (1 + between(-reach, reach)) / 2 * w, w},
            color()};
    }
    return vertices;
}

std::string errorCodeOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.code();
    }
    return "no error";
}

} // namespace reticle::emulated_tests
