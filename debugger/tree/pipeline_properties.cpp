#include "debugger/tree/properties.h"
#include "debugger/tree/property.h"

namespace reticle {
namespace {

Value vertexInputProperties(const VertexInputState& state) {
    const auto binding = [](const VkVertexInputBindingDescription& each) {
        return propertyGroup(
            "", {property("binding", each.binding), property("stride", each.stride),
                 property("per", each.inputRate == VK_VERTEX_INPUT_RATE_VERTEX ? "vertex" : "instance")});
    };
    const auto attribute = [](const VkVertexInputAttributeDescription& each) {
        return propertyGroup("", {property("location", each.location), property("binding", each.binding),
                                  formatProperty(each.format), property("offset", each.offset)});
    };
    std::vector parts{property("topology", topologyNames, state.topology),
                      property("primitive_restart", state.primitiveRestart),
                      propertyList("bindings", state.bindings, binding),
                      propertyList("attributes", state.attributes, attribute)};
    if (state.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        parts.push_back(property("patch_control_points", state.patchControlPoints));
    return propertyGroup("vertex_input", parts);
}

Value rasterProperties(const RasterState& state) {
    const DepthBias bias = state.depthBias.value_or(DepthBias{});
    return propertyGroup(
        "raster",
        {property("polygon_mode", polygonModeNames, state.polygonMode),
         property("cull_mode", cullModeNames, state.cullMode),
         property("front_face", frontFaceNames, state.frontFace), property("discard", state.discard),
         property("depth_clamp", state.depthClamp),
         propertyGroup("depth_bias",
                       {property("enabled", state.depthBias.has_value()), property("constant", bias.constant),
                        property("slope", bias.slope), property("clamp", bias.clamp)}),
         property("line_width", state.lineWidth)});
}

Value multisampleProperties(const MultisampleState& state) {
    return propertyGroup("multisample", {property("samples", state.samples),
                                         property("min_sample_shading", state.minSampleShading.value_or(0)),
                                         property("sample_mask", state.sampleMask),
                                         property("alpha_to_coverage", state.alphaToCoverage),
                                         property("alpha_to_one", state.alphaToOne)});
}

Value stencilProperties(const char* face, const VkStencilOpState& state) {
    return propertyGroup(
        face, {property("compare", compareOpNames, state.compareOp), property("reference", state.reference),
               property("compare_mask", state.compareMask), property("write_mask", state.writeMask),
               property("fail", stencilOpNames, state.failOp),
               property("depth_fail", stencilOpNames, state.depthFailOp),
               property("pass", stencilOpNames, state.passOp)});
}

Value depthStencilProperties(const DepthStencilState& state) {
    std::vector parts{property("depth_test", state.depthTest), property("depth_write", state.depthWrite),
                      property("depth_compare", compareOpNames, state.depthCompare),
                      property("depth_bounds_test", state.depthBounds.has_value()),
                      property("stencil_test", state.stencilTest)};
    if (state.depthBounds)
        parts.push_back(propertyList("depth_bounds", *state.depthBounds));
    if (state.stencilTest)
        parts.insert(parts.end(),
                     {stencilProperties("front", state.front), stencilProperties("back", state.back)});
    return propertyGroup("depth_stencil", parts);
}

Value attachmentBlendProperties(const VkPipelineColorBlendAttachmentState& state) {
    const auto equation = [](const char* name, VkBlendFactor source, VkBlendOp operation,
                             VkBlendFactor destination) {
        return propertyGroup(name, {property("source", blendFactorNames, source),
                                    property("operation", blendOpNames, operation),
                                    property("destination", blendFactorNames, destination)});
    };
    std::string channels;
    for (uint32_t channel = 0; channel < 4; ++channel)
        channels.append(state.colorWriteMask >> channel & 1, "rgba"[channel]);
    std::vector parts{property("enabled", state.blendEnable != 0), property("write_mask", channels)};
    if (state.blendEnable != 0)
        parts.insert(
            parts.end(),
            {equation("color", state.srcColorBlendFactor, state.colorBlendOp, state.dstColorBlendFactor),
             equation("alpha", state.srcAlphaBlendFactor, state.alphaBlendOp, state.dstAlphaBlendFactor)});
    return propertyGroup("", parts);
}

Value blendProperties(BlendState state, size_t targets) {
    state.attachments.resize(std::max(state.attachments.size(), targets), {.colorWriteMask = 0xf});
    return propertyGroup("blend", {propertyList("attachments", state.attachments, attachmentBlendProperties),
                                   state.logicOp ? property("logic_op", logicOpNames, *state.logicOp)
                                                 : property("logic_op", "none"),
                                   propertyList("constants", state.constants)});
}

Value viewportProperties(const VkViewport& viewport) {
    return propertyGroup("", {property("x", viewport.x), property("y", viewport.y),
                              property("width", viewport.width), property("height", viewport.height),
                              property("min_depth", viewport.minDepth),
                              property("max_depth", viewport.maxDepth)});
}

} // namespace

std::string stageName(VkShaderStageFlagBits stage) {
    constexpr std::array names{"vertex",   "tess_control", "tess_evaluation",
                               "geometry", "fragment",     "compute"};
    const auto bit = static_cast<size_t>(std::countr_zero(static_cast<uint32_t>(stage)));
    return bit < names.size() ? names[bit] : fmt::format("stage{}", bit);
}

Value stageProperties(const Frame& frame, const PipelineStage& stage) {
    const Shader& shader = frame[stage.shader];
    std::vector<Value> constants;
    for (const auto& [id, bits] : stage.specialization)
        constants.push_back(property(std::to_string(id), fmt::format("{:#x}", bits)));
    std::vector parts{property("shader", shader.label), property("entry", stage.entry),
                      propertyList("files", shader.sources,
                                   [](const SourceFile& file) { return property("", file.name); })};
    if (!constants.empty())
        parts.push_back(propertyGroup("specialization", constants));
    if (stage.requiredSubgroupSize != 0)
        parts.push_back(property("subgroup_size", stage.requiredSubgroupSize));
    return propertyGroup(stageName(stage.stage), parts);
}

Value pipelineProperties(const Frame& frame, const Pipeline& pipeline, size_t command) {
    std::vector parts{property("label", pipeline.label)};
    for (const PipelineStage& stage : pipeline.stages)
        parts.push_back(stageProperties(frame, stage));
    if (const auto* draw = std::get_if<Draw>(&frame.commands[command].action)) {
        const auto& pass = std::get<BeginPass>(frame.commands[enclosingPass(frame, command).value()].action);
        const auto& [offset, extent] = pass.area;
        const VkViewport whole{static_cast<float>(offset.x),
                               static_cast<float>(offset.y),
                               static_cast<float>(extent.width),
                               static_cast<float>(extent.height),
                               0,
                               1};
        parts.insert(
            parts.end(),
            {vertexInputProperties(pipeline.vertexInput),
             propertyList("viewports", draw->viewports.empty() ? std::vector{whole} : draw->viewports,
                          viewportProperties),
             propertyList("scissors", draw->scissors.empty() ? std::vector{pass.area} : draw->scissors,
                          [](const VkRect2D& area) { return rectangleProperty("", area); }),
             rasterProperties(pipeline.raster), multisampleProperties(pipeline.multisample),
             depthStencilProperties(pipeline.depthStencil),
             blendProperties(pipeline.blend, pass.colors.size())});
    }
    return propertyGroup("pipeline", parts);
}

} // namespace reticle
