// Reading the fixed-function state with which a pipeline is created.
#include "capture/layer/loader/chain.h"
#include "capture/layer/objects/device.h"
#include "capture/layer/objects/render_pass.h"
#include "capture/layer/pipelines/pipeline.h"

namespace reticle::layer {
namespace {

class StaticStateReader {
public:
    StaticStateReader(const VkGraphicsPipelineCreateInfo& info, GraphicsState& state)
        : info_(info), state_(state) {
        if (info.pDynamicState != nullptr)
            dynamic_ = {info.pDynamicState->pDynamicStates, info.pDynamicState->dynamicStateCount};
    }

    std::span<const VkDynamicState> dynamicStates() const { return dynamic_; }

    void readVertexInput() {
        if (const auto* assembly = info_.pInputAssemblyState) {
            state_.input.topology = assembly->topology;
            state_.input.primitiveRestart = assembly->primitiveRestartEnable != VK_FALSE;
        }
        const auto* input = info_.pVertexInputState;
        if (isDynamic(VK_DYNAMIC_STATE_VERTEX_INPUT_EXT) || input == nullptr)
            return;
        assign(state_.input.bindings, input->pVertexBindingDescriptions,
               input->vertexBindingDescriptionCount);
        assign(state_.input.attributes, input->pVertexAttributeDescriptions,
               input->vertexAttributeDescriptionCount);
        if (const auto* divisors = findInChain<VkPipelineVertexInputDivisorStateCreateInfoEXT>(
                input->pNext, VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT))
            for (const auto& each :
                 std::span(divisors->pVertexBindingDivisors, divisors->vertexBindingDivisorCount))
                state_.input.divisors[each.binding] = each.divisor;
    }

    void readTessellation() {
        const auto* given = info_.pTessellationState;
        if (given == nullptr)
            return;
        state_.input.patchControlPoints = given->patchControlPoints;
        if (const auto* domain = findInChain<VkPipelineTessellationDomainOriginStateCreateInfo>(
                given->pNext, VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO))
            state_.input.lowerLeftDomain = domain->domainOrigin == VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT;
    }

    void readRaster() {
        const auto* given = info_.pRasterizationState;
        if (given == nullptr)
            return;
        RasterState& raster = state_.raster;
        raster = {.polygonMode = given->polygonMode,
                  .cullMode = given->cullMode,
                  .frontFace = given->frontFace,
                  .discard = given->rasterizerDiscardEnable != VK_FALSE &&
                             !isDynamic(VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE),
                  .depthClamp = given->depthClampEnable != VK_FALSE,
                  .lineWidth = given->lineWidth};
        state_.hasDepthBias = given->depthBiasEnable != VK_FALSE;
        state_.depthBias = {given->depthBiasConstantFactor, given->depthBiasClamp,
                            given->depthBiasSlopeFactor};
        if (const auto* clip = findInChain<VkPipelineRasterizationDepthClipStateCreateInfoEXT>(
                given->pNext, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT))
            raster.depthClip = clip->depthClipEnable != VK_FALSE;
        if (const auto* provoking = findInChain<VkPipelineRasterizationProvokingVertexStateCreateInfoEXT>(
                given->pNext,
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT))
            raster.lastVertexProvokes =
                provoking->provokingVertexMode == VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT;
        if (const auto* lines = findInChain<VkPipelineRasterizationLineStateCreateInfoEXT>(
                given->pNext, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT)) {
            state_.lineMode = lines->lineRasterizationMode;
            state_.isStippled = lines->stippledLineEnable != VK_FALSE;
        }
    }

    void readViewports() {
        const auto* given = info_.pViewportState;
        if (given == nullptr)
            return;
        state_.viewportCount = given->viewportCount;
        state_.scissorCount = given->scissorCount;
        if (!isDynamic(VK_DYNAMIC_STATE_VIEWPORT) && !isDynamic(VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT))
            assign(state_.viewports, given->pViewports, given->viewportCount);
        if (!isDynamic(VK_DYNAMIC_STATE_SCISSOR) && !isDynamic(VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT))
            assign(state_.scissors, given->pScissors, given->scissorCount);
        if (const auto* clip = findInChain<VkPipelineViewportDepthClipControlCreateInfoEXT>(
                given->pNext, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT))
            state_.raster.depthFromMinusOne = clip->negativeOneToOne != VK_FALSE;
    }

    void readMultisample() {
        const auto* given = info_.pMultisampleState;
        if (given == nullptr)
            return;
        state_.multisample = {.samples = given->rasterizationSamples,
                              .alphaToCoverage = given->alphaToCoverageEnable != VK_FALSE,
                              .alphaToOne = given->alphaToOneEnable != VK_FALSE};
        if (given->sampleShadingEnable != VK_FALSE)
            state_.multisample.minSampleShading = given->minSampleShading;
        if (!isDynamic(VK_DYNAMIC_STATE_SAMPLE_MASK_EXT) && given->pSampleMask != nullptr)
            state_.multisample.sampleMask = *given->pSampleMask;
    }

    void readDepthStencil() {
        const auto* given = info_.pDepthStencilState;
        if (given == nullptr)
            return;
        state_.depthStencil = {.depthTest = given->depthTestEnable != VK_FALSE,
                               .depthWrite = given->depthWriteEnable != VK_FALSE,
                               .depthCompare = given->depthCompareOp,
                               .stencilTest = given->stencilTestEnable != VK_FALSE,
                               .front = given->front,
                               .back = given->back};
        state_.hasDepthBounds = given->depthBoundsTestEnable != VK_FALSE;
        state_.depthBounds = {given->minDepthBounds, given->maxDepthBounds};
    }

    void readBlend() {
        const auto* given = info_.pColorBlendState;
        if (given == nullptr)
            return;
        state_.hasLogicOp = given->logicOpEnable != VK_FALSE;
        state_.logicOp = given->logicOp;
        state_.blendConstants = std::to_array(given->blendConstants);
        const bool isAllDynamic = isDynamic(VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) &&
                                  isDynamic(VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT) &&
                                  isDynamic(VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT);
        if (!isAllDynamic && given->pAttachments != nullptr)
            std::copy_n(given->pAttachments, std::min<size_t>(given->attachmentCount, state_.blends.size()),
                        state_.blends.begin());
        const auto* writes = findInChain<VkPipelineColorWriteCreateInfoEXT>(
            given->pNext, VK_STRUCTURE_TYPE_PIPELINE_COLOR_WRITE_CREATE_INFO_EXT);
        if (writes != nullptr && !isDynamic(VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT))
            state_.setColorWriteEnables({writes->pColorWriteEnables, writes->attachmentCount});
    }

private:
    bool isDynamic(VkDynamicState name) const { return std::ranges::count(dynamic_, name) != 0; }

    template <class Item>
    static void assign(std::vector<Item>& items, const Item* first, uint32_t count) {
        if (first != nullptr)
            items.assign(first, first + count);
    }

    const VkGraphicsPipelineCreateInfo& info_;
    GraphicsState& state_;
    std::span<const VkDynamicState> dynamic_;
};

struct AttachmentKinds {
    bool color = false;
    bool depthStencil = false;
};

AttachmentKinds attachmentKindsOf(const Device& device, const VkGraphicsPipelineCreateInfo& info,
                                  PipelineParts parts) {
    if (info.renderPass != VK_NULL_HANDLE) {
        const auto pass = device.renderPasses.require(info.renderPass);
        const Subpass& subpass = pass->subpasses.at(info.subpass);
        return {
            std::ranges::any_of(subpass.colors, [](uint32_t index) { return index != VK_ATTACHMENT_UNUSED; }),
            subpass.depthStencil != VK_ATTACHMENT_UNUSED};
    }
    // A library with no outputs cannot know the formats, and must give depth and stencil state.
    if ((parts & outputPart) == 0)
        return {.depthStencil = true};
    const auto* formats = findInChain<VkPipelineRenderingCreateInfo>(
        info.pNext, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    if (formats == nullptr)
        return {};
    const auto isDefined = [](VkFormat format) { return format != VK_FORMAT_UNDEFINED; };
    return {formats->pColorAttachmentFormats != nullptr &&
                std::ranges::any_of(
                    std::span(formats->pColorAttachmentFormats, formats->colorAttachmentCount), isDefined),
            isDefined(formats->depthAttachmentFormat) || isDefined(formats->stencilAttachmentFormat)};
}

} // namespace

void readGraphicsState(const Device& device, const VkGraphicsPipelineCreateInfo& info, PipelineParts parts,
                       PipelineObject& pipeline) {
    if (parts == 0)
        return;
    VkShaderStageFlags stages = 0;
    for (const StageObject& each : pipeline.stages)
        stages |= each.stage.stage;
    GraphicsState own;
    StaticStateReader reader(info, own);
    for (const VkDynamicState name : reader.dynamicStates())
        if (const StatePiece* piece = findStatePiece(name); piece != nullptr && (piece->part & parts) != 0)
            pipeline.dynamicPieces.push_back(piece);
    if ((parts & vertexInputPart) != 0 && (stages & VK_SHADER_STAGE_MESH_BIT_EXT) == 0)
        reader.readVertexInput();
    if ((parts & preRasterPart) != 0) {
        reader.readRaster();
        if ((stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != 0)
            reader.readTessellation();
        if (!own.raster.discard)
            reader.readViewports();
    }
    if (!own.raster.discard && !pipeline.state.raster.discard && (parts & (fragmentPart | outputPart)) != 0) {
        const AttachmentKinds kinds = attachmentKindsOf(device, info, parts);
        reader.readMultisample();
        if ((parts & fragmentPart) != 0 && kinds.depthStencil)
            reader.readDepthStencil();
        if ((parts & outputPart) != 0 && kinds.color)
            reader.readBlend();
    }
    copyParts(own, pipeline.state, parts);
}

} // namespace reticle::layer
