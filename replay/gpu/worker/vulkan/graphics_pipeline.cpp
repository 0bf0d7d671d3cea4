#include "replay/gpu/worker/vulkan/graphics_pipeline.h"

namespace reticle {
namespace {

// State that hangs from pNext. Each is linked in only where it is needed, since a device may not know it.
struct ExtendedPipelineState {
    explicit ExtendedPipelineState(const Pipeline& pipeline) {
        const VertexInputState& input = pipeline.vertexInput;
        for (const VkVertexInputBindingDescription& binding : input.bindings)
            if (binding.inputRate == VK_VERTEX_INPUT_RATE_INSTANCE &&
                input.divisors.contains(binding.binding))
                divisorList.push_back({binding.binding, input.divisors.at(binding.binding)});
        divisors.vertexBindingDivisorCount = countOf(divisorList);
        divisors.pVertexBindingDivisors = divisorList.data();
        const RasterState& raster = pipeline.raster;
        if (raster.lastVertexProvokes)
            ofRaster = &lastProvokes;
        if (raster.depthClip == raster.depthClamp) {
            depthClip.pNext = ofRaster;
            depthClip.depthClipEnable = raster.depthClamp;
            ofRaster = &depthClip;
        }
    }

    std::vector<vk::VertexInputBindingDivisorDescriptionEXT> divisorList;
    vk::PipelineVertexInputDivisorStateCreateInfoEXT divisors;
    vk::PipelineTessellationDomainOriginStateCreateInfo lowerLeft{
        .domainOrigin = vk::TessellationDomainOrigin::eLowerLeft};
    vk::PipelineViewportDepthClipControlCreateInfoEXT fromMinusOne{.negativeOneToOne = VK_TRUE};
    vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT lastProvokes{
        .provokingVertexMode = vk::ProvokingVertexModeEXT::eLastVertex};
    vk::PipelineRasterizationDepthClipStateCreateInfoEXT depthClip;
    const void* ofRaster = nullptr;
};

vk::PipelineRasterizationStateCreateInfo rasterInfo(const RasterState& raster, const void* extensions) {
    const DepthBias bias = raster.depthBias.value_or(DepthBias{});
    return {.pNext = extensions,
            .depthClampEnable = raster.depthClamp,
            .rasterizerDiscardEnable = raster.discard,
            .polygonMode = vk::PolygonMode(raster.polygonMode),
            .cullMode = vk::CullModeFlags(raster.cullMode),
            .frontFace = vk::FrontFace(raster.frontFace),
            .depthBiasEnable = raster.depthBias.has_value(),
            .depthBiasConstantFactor = bias.constant,
            .depthBiasClamp = bias.clamp,
            .depthBiasSlopeFactor = bias.slope,
            .lineWidth = raster.lineWidth};
}

vk::PipelineMultisampleStateCreateInfo multisampleInfo(const MultisampleState& state, const uint32_t* masks) {
    return {.rasterizationSamples = vk::SampleCountFlagBits(state.samples),
            .sampleShadingEnable = state.minSampleShading.has_value(),
            .minSampleShading = state.minSampleShading.value_or(0),
            .pSampleMask = masks,
            .alphaToCoverageEnable = state.alphaToCoverage,
            .alphaToOneEnable = state.alphaToOne};
}

vk::PipelineDepthStencilStateCreateInfo depthStencilInfo(const DepthStencilState& state) {
    const std::array<float, 2> bounds = state.depthBounds.value_or(std::array{0.0F, 1.0F});
    return {.depthTestEnable = state.depthTest,
            .depthWriteEnable = state.depthWrite,
            .depthCompareOp = vk::CompareOp(state.depthCompare),
            .depthBoundsTestEnable = state.depthBounds.has_value(),
            .stencilTestEnable = state.stencilTest,
            .front = asHpp<vk::StencilOpState>(state.front),
            .back = asHpp<vk::StencilOpState>(state.back),
            .minDepthBounds = bounds[0],
            .maxDepthBounds = bounds[1]};
}

std::vector<VkPipelineColorBlendAttachmentState> blendsFor(const VulkanDevice& device,
                                                           const Pipeline& pipeline, const DevicePass& pass) {
    const std::vector<Attachment>& colors = pass.description().colors;
    std::vector<VkPipelineColorBlendAttachmentState> blends = pipeline.blend.attachments;
    blends.resize(colors.size(), {.colorWriteMask = 0xF});
    for (size_t i = 0; i < colors.size(); ++i) {
        const VkFormat format = pass.formatOf(colors[i]);
        // Blending does not apply to integers.
        if (format == VK_FORMAT_UNDEFINED || formatInfo(format).isInteger())
            blends[i].blendEnable = VK_FALSE;
        if (blends[i].blendEnable != VK_FALSE)
            device.requireFormat(format, VulkanDevice::FormatUse::Image,
                                 vk::FormatFeatureFlagBits::eColorAttachmentBlend,
                                 nameForMessage("pipeline", pipeline.label));
    }
    return blends;
}

void requireGraphics(const VulkanDevice& device, const Pipeline& pipeline, const DevicePass& pass,
                     uint32_t viewports) {
    const Abilities& abilities = device.abilities;
    const std::string user = nameForMessage("pipeline", pipeline.label);
    requireFixedFunctions(abilities, pipeline);
    for (const VkVertexInputAttributeDescription& attribute : pipeline.vertexInput.attributes)
        device.requireFormat(attribute.format, VulkanDevice::FormatUse::Buffer,
                             vk::FormatFeatureFlagBits::eVertexBuffer, user);
    abilities.requireAtMost(viewports, abilities.limits.maxViewports, "maxViewports", user);
    const BeginPass& begin = pass.description();
    if (begin.viewMask != 0 && pipeline.find(VK_SHADER_STAGE_GEOMETRY_BIT) != nullptr)
        abilities.require("multiviewGeometryShader", user);
    if (begin.viewMask != 0 && pipeline.find(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != nullptr)
        abilities.require("multiviewTessellationShader", user);
    if (begin.colors.empty() && !begin.depthStencil.view.image &&
        (abilities.limits.framebufferNoAttachmentsSampleCounts & pipeline.multisample.samples) == 0)
        abilities.refuse(fmt::format("{} samples", pipeline.multisample.samples), user);
}

} // namespace

vk::raii::Pipeline makeGraphicsPipeline(const VulkanDevice& device, const Pipeline& pipeline,
                                        std::span<const vk::PipelineShaderStageCreateInfo> stages,
                                        vk::PipelineLayout layout, const DevicePass& pass, uint32_t viewports,
                                        vk::PipelineCreateFlags flags) {
    requireGraphics(device, pipeline, pass, viewports);
    const VertexInputState& input = pipeline.vertexInput;
    const ExtendedPipelineState extended(pipeline);
    const vk::PipelineVertexInputStateCreateInfo vertices{
        .pNext = extended.divisorList.empty() ? nullptr : &extended.divisors,
        .vertexBindingDescriptionCount = countOf(input.bindings),
        .pVertexBindingDescriptions = asHpp<vk::VertexInputBindingDescription>(input.bindings).data(),
        .vertexAttributeDescriptionCount = countOf(input.attributes),
        .pVertexAttributeDescriptions = asHpp<vk::VertexInputAttributeDescription>(input.attributes).data()};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology(input.topology),
                                                            .primitiveRestartEnable = input.primitiveRestart};
    const vk::PipelineTessellationStateCreateInfo patches{.pNext = input.lowerLeftDomain ? &extended.lowerLeft
                                                                                         : nullptr,
                                                          .patchControlPoints = input.patchControlPoints};
    const vk::PipelineViewportStateCreateInfo viewport{
        .pNext = pipeline.raster.depthFromMinusOne ? &extended.fromMinusOne : nullptr,
        .viewportCount = viewports,
        .scissorCount = viewports};
    const auto raster = rasterInfo(pipeline.raster, extended.ofRaster);
    const std::array<uint32_t, 2> sampleMasks{pipeline.multisample.sampleMask, UINT32_MAX};
    const auto multisample = multisampleInfo(pipeline.multisample, sampleMasks.data());
    const auto depthStencil = depthStencilInfo(pipeline.depthStencil);
    const auto blends = blendsFor(device, pipeline, pass);
    const vk::PipelineColorBlendStateCreateInfo blend{
        .logicOpEnable = pipeline.blend.logicOp.has_value(),
        .logicOp = vk::LogicOp(pipeline.blend.logicOp.value_or(VK_LOGIC_OP_COPY)),
        .attachmentCount = countOf(blends),
        .pAttachments = asHpp<vk::PipelineColorBlendAttachmentState>(blends).data(),
        .blendConstants = pipeline.blend.constants};
    const std::array dynamicStates{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = countOf(dynamicStates),
                                                     .pDynamicStates = dynamicStates.data()};
    return device.logical.createGraphicsPipeline(
        nullptr,
        {.flags = flags,
         .stageCount = countOf(stages),
         .pStages = stages.data(),
         .pVertexInputState = &vertices,
         .pInputAssemblyState = &assembly,
         .pTessellationState = input.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST ? &patches : nullptr,
         .pViewportState = &viewport,
         .pRasterizationState = &raster,
         .pMultisampleState = &multisample,
         .pDepthStencilState = &depthStencil,
         .pColorBlendState = &blend,
         .pDynamicState = &dynamic,
         .layout = layout,
         .renderPass = pass.renderPass()});
}

} // namespace reticle
