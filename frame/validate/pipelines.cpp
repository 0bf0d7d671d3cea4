#include "frame/validate/checks.h"

#include <algorithm>
#include <bit>
#include <set>

namespace reticle::validation {
namespace {

VkShaderStageFlags checkStages(const Frame& frame, const Pipeline& pipeline) {
    VkShaderStageFlags stages = 0;
    for (const PipelineStage& stage : pipeline.stages) {
        const VkShaderStageFlags bit = stage.stage;
        expect(std::has_single_bit(bit) && (stages & bit) == 0, "a stage is unknown or given twice");
        if (bit > VK_SHADER_STAGE_COMPUTE_BIT)
            fail("unsupported", "mesh, task and ray tracing stages are not supported");
        expect(stage.shader.index < frame.shaders.size(), "it names a shader that does not exist");
        expect(stage.requiredSubgroupSize == 0 ||
                   (std::has_single_bit(stage.requiredSubgroupSize) && stage.requiredSubgroupSize <= 128),
               "a subgroup size is not a power of two up to 128");
        expect(stage.flags < 4, "a stage's flags are unknown");
        checkName(stage.entry);
        stages |= bit;
    }
    return stages;
}

void checkVertexInput(const VertexInputState& input) {
    expect(input.topology <= VK_PRIMITIVE_TOPOLOGY_PATCH_LIST, "its topology is unknown");
    expectAtMost(input.bindings.size(), limits::vertexAttributes, "vertex bindings");
    expectAtMost(input.attributes.size(), limits::vertexAttributes, "vertex attributes");
    std::set<uint32_t> bindings;
    for (const VkVertexInputBindingDescription& binding : input.bindings) {
        expect(bindings.insert(binding.binding).second, "a vertex binding is given twice");
        expect(binding.inputRate <= VK_VERTEX_INPUT_RATE_INSTANCE, "a vertex input rate is unknown");
    }
    std::set<uint32_t> locations;
    for (const VkVertexInputAttributeDescription& attribute : input.attributes) {
        expect(locations.insert(attribute.location).second, "two vertex attributes share a location");
        expect(bindings.contains(attribute.binding),
               "a vertex attribute names a binding that does not exist");
        expect(formatInfo(attribute.format).blockWidth == 1, "a vertex attribute has a compressed format");
        expect(attribute.offset <= INT32_MAX, "a vertex attribute starts 2 GiB or more into its vertex");
    }
}

void checkFragmentState(const Pipeline& pipeline) {
    const DepthStencilState& depth = pipeline.depthStencil;
    expect(std::max({depth.depthCompare, depth.front.compareOp, depth.back.compareOp}) <=
               VK_COMPARE_OP_ALWAYS,
           "a depth or stencil comparison is unknown");
    for (const VkStencilOpState& side : {depth.front, depth.back})
        expect(std::max({side.failOp, side.passOp, side.depthFailOp}) <= VK_STENCIL_OP_DECREMENT_AND_WRAP,
               "a stencil operation is unknown");
    for (const VkPipelineColorBlendAttachmentState& blend : pipeline.blend.attachments) {
        expect(std::max({blend.srcColorBlendFactor, blend.dstColorBlendFactor, blend.srcAlphaBlendFactor,
                         blend.dstAlphaBlendFactor}) <= VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
               "a blend factor is unknown");
        expect(blend.colorWriteMask <= 0xF && blend.blendEnable <= VK_TRUE,
               "a blend state's flags are unknown");
        if (std::max(blend.colorBlendOp, blend.alphaBlendOp) > VK_BLEND_OP_MAX)
            fail("unsupported", "advanced blend operations are not supported");
    }
    expect(pipeline.blend.logicOp.value_or(VK_LOGIC_OP_COPY) <= VK_LOGIC_OP_SET,
           "its logic operation is unknown");
}

} // namespace

void checkPipeline(const Frame& frame, const Pipeline& pipeline) {
    const VkShaderStageFlags stages = checkStages(frame, pipeline);
    expect(stages == VK_SHADER_STAGE_COMPUTE_BIT ||
               (stages & (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_COMPUTE_BIT)) ==
                   VK_SHADER_STAGE_VERTEX_BIT,
           "it needs either a vertex stage or a compute stage alone");
    const VertexInputState& input = pipeline.vertexInput;
    const VkShaderStageFlags tessellation =
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
    const bool hasPatches = input.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    expect((stages & tessellation) == (hasPatches ? tessellation : 0),
           "patches and the two tessellation stages go together");
    expect(!hasPatches || input.patchControlPoints >= 1, "a patch needs a control point");
    expectAtMost(hasPatches ? input.patchControlPoints : 0, limits::patchVertices,
                 "control points in a patch");
    checkVertexInput(input);

    const RasterState& raster = pipeline.raster;
    expect(raster.polygonMode <= VK_POLYGON_MODE_POINT && raster.cullMode <= VK_CULL_MODE_FRONT_AND_BACK &&
               raster.frontFace <= VK_FRONT_FACE_CLOCKWISE,
           "its polygon mode, cull mode or front face is unknown");
    expect(raster.lineWidth >= 0, "its line width is negative or not a number");
    expect(std::has_single_bit(pipeline.multisample.samples) && pipeline.multisample.samples <= 32,
           "its sample count is not a power of two up to 32");
    checkFragmentState(pipeline);
}

} // namespace reticle::validation
