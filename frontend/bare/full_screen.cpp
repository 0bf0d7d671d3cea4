#include "frontend/bare/full_screen.h"

namespace reticle {
namespace {

std::string valueForInput(const Varying& input, Extent size) {
    // GLSL Sandbox centres this one, and makes its unit the picture's height.
    if (input.name == "surfacePosition")
        return fmt::format("vec4((corner - 0.5) * vec2({}.0 / {}.0, 1), 0, 1)", size[0], size[1]);
    return input.scalar.kind == ScalarType::Kind::Float && input.size >= 2 ? "vec4(corner, 0, 1)" : "0";
}

} // namespace

LoadedStage fullScreenVertexStage(InputBinder& binder, const LoadedStage& fragment, Extent size) {
    std::string declarations;
    std::string assignments;
    int count = 0;
    for (const Varying& input : fragment.reflection.inputs) {
        const std::string type = glslTypeName(input.scalar, input.size);
        const std::string value = valueForInput(input, size);
        const std::string component =
            input.component != 0 ? fmt::format(", component = {}", input.component) : "";
        declarations += fmt::format("layout(location = {}{}) out {} reticle_{};\n", input.location, component,
                                    type, count);
        assignments += fmt::format("reticle_{} = {}({});\n", count++, type, value);
        if (input.used && (input.size != 2 || value == "0"))
            binder.addNotice(fragment.file,
                             fmt::format("with no vertex shader, the input '{}' is {}", input.name,
                                         value == "0" ? "zero" : "(u, v, 0, 1), with u and v from 0 to 1"));
    }
    // The triangle covers the viewport, and faces the front.
    const std::string text =
        fmt::format(R"(#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : enable
        {}
        void main() {{
            vec2 corner = vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2);
            gl_Position = vec4(corner * 2 - 1, {}, 1);
            {}
        }})",
                    declarations, fragment.dialect == Dialect::Vulkan ? "0" : "0.5", assignments);
    return binder.addStage(CompileRequest{.source = {"full-screen triangle", "", text},
                                          .stage = VK_SHADER_STAGE_VERTEX_BIT,
                                          .generated = true});
}

std::vector<VkPipelineColorBlendAttachmentState> writeMasksFor(const Reflection& fragment) {
    std::vector<VkPipelineColorBlendAttachmentState> masks(
        fragment.outputs.empty() ? 1 : fragment.outputs.back().location + 1);
    for (const Varying& output : fragment.outputs)
        masks[output.location].colorWriteMask |= ((1U << output.size) - 1) << output.component;
    return masks;
}

void beginSubmission(Frame& frame, const std::string& label) {
    frame.commands.push_back({Submit{}, label});
    frame.commands.push_back({BeginCommandBuffer{}, label});
}

FullScreenPass::FullScreenPass(InputBinder& binder, LoadedStage fragment, const std::string& label,
                               Extent size)
    : binder_(binder), stages_{fullScreenVertexStage(binder, fragment, size), std::move(fragment)} {
    Pipeline pipeline{label, {stages_[0].stage, stages_[1].stage}};
    pipeline.blend.attachments = writeMasksFor(stages_[1].reflection);
    pipeline_ = binder.frame().add(std::move(pipeline));
}

void FullScreenPass::draw(const PassInputs& inputs, std::vector<Attachment> targets) const {
    Draw draw{.pipeline = pipeline_, .inputs = binder_.bind(stages_, inputs), .count = 3};
    std::vector<Command>& commands = binder_.frame().commands;
    commands.push_back(
        {BeginPass{.area = {{}, {inputs.size[0], inputs.size[1]}}, .colors = std::move(targets)},
         inputs.label});
    commands.push_back({std::move(draw), inputs.label});
    commands.push_back({EndPass{}});
}

} // namespace reticle
