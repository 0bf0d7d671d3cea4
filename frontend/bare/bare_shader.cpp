#include "frontend/bare/bare_shader.h"

#include "frontend/bare/full_screen.h"

#include <algorithm>
#include <bit>
#include <filesystem>

namespace reticle {
namespace {

constexpr uint32_t mostTargets = 8;

PassInputs passInputsFor(const LoadedStage& stage, const SourceOptions& options, uint32_t frame) {
    const Extent size = pictureSize(options);
    return {.label = std::filesystem::path(stage.file).filename().string(),
            .size = size,
            .invocations = uint64_t{size[0]} * size[1],
            .automatic = automaticValues(options, frame, size)};
}

Attachment addTarget(Frame& frame, const Varying& output, Extent size, Dialect dialect) {
    const VkFormat format = fourChannelFormat(output.scalar.kind);
    Resource target = blankImage(output.name, {.format = format, .width = size[0], .height = size[1]});
    target.bottomUp = dialect != Dialect::Vulkan;
    target.opaque = dialect == Dialect::Shadertoy;
    // An output with no alpha reads as an image with none would.
    const uint32_t one = output.scalar.kind == ScalarType::Kind::Float ? std::bit_cast<uint32_t>(1.0F) : 1;
    return {
        {frame.add(std::move(target))}, VK_ATTACHMENT_LOAD_OP_CLEAR, {0, 0, 0, output.size < 4 ? one : 0}};
}

std::vector<Attachment> addTargets(Frame& frame, const LoadedStage& fragment, Extent size) {
    std::vector<Varying> outputs = fragment.reflection.outputs;
    if (outputs.empty())
        outputs.push_back({"color"});
    if (outputs.back().location >= mostTargets)
        failAt("unsupported", fragment.file, 0,
               fmt::format("the output '{}' has location {}, and the last is {}", outputs.back().name,
                           outputs.back().location, mostTargets - 1));
    std::vector<Attachment> targets(outputs.back().location + 1);
    for (const Varying& output : outputs)
        if (!targets[output.location].view.image)
            targets[output.location] = addTarget(frame, output, size, fragment.dialect);
    return targets;
}

// The sampler through which GLSL Sandbox and glslViewer show a shader its own last frame.
const ShaderResource* backBufferOf(const LoadedStage& fragment) {
    for (const ShaderResource& resource : fragment.reflection.resources)
        if (resource.used && resource.type == "sampler2D" &&
            (resource.name == "backbuffer" || resource.name == "u_backbuffer"))
            return &resource;
    return nullptr;
}

void drawFragment(InputBinder& binder, LoadedSource& loaded, const LoadedStage& fragment) {
    const SourceOptions& options = binder.options();
    Frame& frame = binder.frame();
    const PassInputs last = passInputsFor(fragment, options, options.frame);
    std::vector<Attachment> targets = addTargets(frame, fragment, last.size);
    const FullScreenPass pass(binder, fragment, last.label, last.size);
    ResourceId& picture = std::ranges::find_if(targets, [](const Attachment& a) {
                              return static_cast<bool>(a.view.image);
                          })->view.image;

    const ShaderResource* backBuffer = backBufferOf(fragment);
    const uint32_t first = backBuffer != nullptr ? firstFrameToRun(options) : options.frame;
    ResourceId previous;
    if (backBuffer != nullptr) {
        Resource twin = frame[picture];
        twin.label = backBuffer->name;
        previous = frame.add(std::move(twin));
        // The two take turns, and the last frame goes to the one with the output's name.
        if ((options.frame - first) % 2 == 1)
            std::swap(picture, previous);
    }
    const ResourceId readFirst = previous;
    for (uint64_t number = first; number <= options.frame; number++) {
        PassInputs inputs = passInputsFor(fragment, options, number);
        if (backBuffer != nullptr)
            inputs.resources[backBuffer->name] = {
                .image = {previous},
                .sampler = samplerWith(VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, false)};
        beginSubmission(frame);
        pass.draw(inputs, targets);
        frame.commands.push_back({Present{picture}});
        std::swap(picture, previous);
    }
    if (backBuffer != nullptr)
        carryOver(loaded, options, "backbuffer", readFirst, previous);
}

void dispatchCompute(InputBinder& binder, const LoadedStage& compute) {
    Frame& frame = binder.frame();
    Dispatch dispatch{.groups = binder.options().groups.value_or(std::array{1U, 1U, 1U})};
    PassInputs inputs = passInputsFor(compute, binder.options(), binder.options().frame);
    inputs.invocations = invocationCount(compute, dispatch.groups);
    dispatch.pipeline = frame.add(Pipeline{inputs.label, {compute.stage}});
    dispatch.inputs = binder.bind({&compute, 1}, inputs);

    ResourceId picture;
    for (const ShaderResource& resource : compute.reflection.resources)
        for (const DescriptorBinding& binding : dispatch.inputs.descriptors)
            if (!picture && resource.writable && resource.used && resource.view == VK_IMAGE_VIEW_TYPE_2D &&
                !resource.multisampled && binding.name == resource.label())
                picture = binding.elements[0].image.image;
    beginSubmission(frame);
    frame.commands.push_back({std::move(dispatch), inputs.label});
    if (picture)
        frame.commands.push_back({Present{picture}});
}

// Every input of floats gets the corners of one triangle, and every other the vertex's number.
ResourceId addTriangle(Frame& frame, const LoadedStage& vertex, VertexInputState& state) {
    struct Corner {
        std::array<float, 4> position;
        std::array<uint32_t, 4> number;
    };
    constexpr std::array<Corner, 3> corners{
        {{{-0.5F, -0.5F, 0, 1}, {0}}, {{0.5F, -0.5F, 0, 1}, {1}}, {{0, 0.5F, 0, 1}, {2}}}};
    state.bindings.push_back({0, sizeof(Corner), VK_VERTEX_INPUT_RATE_VERTEX});
    for (const Varying& input : vertex.reflection.inputs)
        if (state.attributes.empty() || state.attributes.back().location != input.location)
            state.attributes.push_back(
                {input.location, 0, fourChannelFormat(input.scalar.kind),
                 input.scalar.kind == ScalarType::Kind::Float ? 0 : uint32_t{offsetof(Corner, number)}});
    return frame.add(Resource{"triangle", sizeof corners, std::nullopt, Blob::copyOf(corners)});
}

void drawVertex(InputBinder& binder, const LoadedStage& vertex) {
    Frame& frame = binder.frame();
    PassInputs inputs = passInputsFor(vertex, binder.options(), binder.options().frame);
    inputs.invocations = 3;
    const SourceFile white{"white", "",
                           "layout(location = 0) out vec4 color; void main() { color = vec4(1); }"};
    Pipeline pipeline{
        inputs.label,
        {vertex.stage, binder.addStage(CompileRequest{.source = white, .generated = true}).stage}};
    Draw draw{.inputs = binder.bind({&vertex, 1}, inputs), .count = 3};
    if (!vertex.reflection.inputs.empty())
        draw.vertexBuffers.push_back({addTriangle(frame, vertex, pipeline.vertexInput)});
    draw.pipeline = frame.add(std::move(pipeline));
    binder.addNotice(vertex.file,
                     "a vertex shader alone draws one white triangle; a project can give it a mesh");

    const Attachment target = addTarget(frame, {"color"}, inputs.size, vertex.dialect);
    beginSubmission(frame);
    frame.commands.push_back(
        {BeginPass{.area = {{}, {inputs.size[0], inputs.size[1]}}, .colors = {target}}, inputs.label});
    frame.commands.push_back({std::move(draw), inputs.label});
    frame.commands.push_back({EndPass{}});
    frame.commands.push_back({Present{target.view.image}});
}

} // namespace

LoadedSource loadBareShader(const std::string& path, const SourceOptions& options, SourceCache& cache) {
    pictureSize(options);
    LoadedSource loaded;
    InputBinder binder(loaded, cache, options);
    const LoadedStage stage = binder.addStage(requestForFile(path, options));
    switch (stage.stage.stage) {
    case VK_SHADER_STAGE_FRAGMENT_BIT: drawFragment(binder, loaded, stage); break;
    case VK_SHADER_STAGE_COMPUTE_BIT: dispatchCompute(binder, stage); break;
    case VK_SHADER_STAGE_VERTEX_BIT: drawVertex(binder, stage); break;
    default:
        failAt("unsupported", path, 0,
               "a geometry or tessellation shader cannot run alone; a project or an AmberScript can give it "
               "the other stages");
    }
    binder.finish();
    return loaded;
}

} // namespace reticle
