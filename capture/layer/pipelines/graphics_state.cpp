#include "capture/layer/pipelines/graphics_state.h"

#include <algorithm>

namespace reticle::layer {
namespace {

template <auto... Members>
void copyStencil(const GraphicsState& from, GraphicsState& to) {
    ((to.depthStencil.front.*Members = from.depthStencil.front.*Members), ...);
    ((to.depthStencil.back.*Members = from.depthStencil.back.*Members), ...);
}

template <auto... Members>
void copyBlends(const GraphicsState& from, GraphicsState& to) {
    for (size_t i = 0; i < to.blends.size(); ++i)
        ((to.blends[i].*Members = from.blends[i].*Members), ...);
}

void copyVertexInput(const GraphicsState& from, GraphicsState& to) {
    to.input.bindings = from.input.bindings;
    to.input.attributes = from.input.attributes;
    to.input.divisors = from.input.divisors;
    to.strides = from.strides;
}

template <auto... Members>
void copyMembers(const GraphicsState& from, GraphicsState& to) {
    ((to.*Members = from.*Members), ...);
}

using Stencil = VkStencilOpState;
using Blend = VkPipelineColorBlendAttachmentState;

// clang-format off
#define RETICLE_PIECE(name, part, member) \
    {VK_DYNAMIC_STATE_##name, part, [](const GraphicsState& from, GraphicsState& to) { to.member = from.member; }}

constexpr StatePiece statePieces[] = {
    {VK_DYNAMIC_STATE_VERTEX_INPUT_EXT, vertexInputPart, copyVertexInput},
    RETICLE_PIECE(VERTEX_INPUT_BINDING_STRIDE, vertexInputPart, strides),
    RETICLE_PIECE(PRIMITIVE_TOPOLOGY, vertexInputPart, input.topology),
    RETICLE_PIECE(PRIMITIVE_RESTART_ENABLE, vertexInputPart, input.primitiveRestart),

    RETICLE_PIECE(PATCH_CONTROL_POINTS_EXT, preRasterPart, input.patchControlPoints),
    RETICLE_PIECE(TESSELLATION_DOMAIN_ORIGIN_EXT, preRasterPart, input.lowerLeftDomain),
    RETICLE_PIECE(VIEWPORT, preRasterPart, viewports),
    RETICLE_PIECE(SCISSOR, preRasterPart, scissors),
    {VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT, preRasterPart,
     copyMembers<&GraphicsState::viewports, &GraphicsState::viewportCount>},
    {VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT, preRasterPart,
     copyMembers<&GraphicsState::scissors, &GraphicsState::scissorCount>},
    RETICLE_PIECE(POLYGON_MODE_EXT, preRasterPart, raster.polygonMode),
    RETICLE_PIECE(CULL_MODE, preRasterPart, raster.cullMode),
    RETICLE_PIECE(FRONT_FACE, preRasterPart, raster.frontFace),
    RETICLE_PIECE(RASTERIZER_DISCARD_ENABLE, preRasterPart, raster.discard),
    RETICLE_PIECE(DEPTH_CLAMP_ENABLE_EXT, preRasterPart, raster.depthClamp),
    RETICLE_PIECE(DEPTH_CLIP_ENABLE_EXT, preRasterPart, raster.depthClip),
    RETICLE_PIECE(DEPTH_CLIP_NEGATIVE_ONE_TO_ONE_EXT, preRasterPart, raster.depthFromMinusOne),
    RETICLE_PIECE(PROVOKING_VERTEX_MODE_EXT, preRasterPart, raster.lastVertexProvokes),
    RETICLE_PIECE(DEPTH_BIAS_ENABLE, preRasterPart, hasDepthBias),
    RETICLE_PIECE(DEPTH_BIAS, preRasterPart, depthBias),
    RETICLE_PIECE(LINE_WIDTH, preRasterPart, raster.lineWidth),
    RETICLE_PIECE(LINE_RASTERIZATION_MODE_EXT, preRasterPart, lineMode),
    RETICLE_PIECE(LINE_STIPPLE_ENABLE_EXT, preRasterPart, isStippled),

    RETICLE_PIECE(DEPTH_TEST_ENABLE, fragmentPart, depthStencil.depthTest),
    RETICLE_PIECE(DEPTH_WRITE_ENABLE, fragmentPart, depthStencil.depthWrite),
    RETICLE_PIECE(DEPTH_COMPARE_OP, fragmentPart, depthStencil.depthCompare),
    RETICLE_PIECE(DEPTH_BOUNDS_TEST_ENABLE, fragmentPart, hasDepthBounds),
    RETICLE_PIECE(DEPTH_BOUNDS, fragmentPart, depthBounds),
    RETICLE_PIECE(STENCIL_TEST_ENABLE, fragmentPart, depthStencil.stencilTest),
    {VK_DYNAMIC_STATE_STENCIL_OP, fragmentPart,
     copyStencil<&Stencil::failOp, &Stencil::passOp, &Stencil::depthFailOp, &Stencil::compareOp>},
    {VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK, fragmentPart, copyStencil<&Stencil::compareMask>},
    {VK_DYNAMIC_STATE_STENCIL_WRITE_MASK, fragmentPart, copyStencil<&Stencil::writeMask>},
    {VK_DYNAMIC_STATE_STENCIL_REFERENCE, fragmentPart, copyStencil<&Stencil::reference>},

    RETICLE_PIECE(RASTERIZATION_SAMPLES_EXT, outputPart, multisample.samples),
    RETICLE_PIECE(SAMPLE_MASK_EXT, outputPart, multisample.sampleMask),
    RETICLE_PIECE(ALPHA_TO_COVERAGE_ENABLE_EXT, outputPart, multisample.alphaToCoverage),
    RETICLE_PIECE(ALPHA_TO_ONE_ENABLE_EXT, outputPart, multisample.alphaToOne),
    RETICLE_PIECE(LOGIC_OP_ENABLE_EXT, outputPart, hasLogicOp),
    RETICLE_PIECE(LOGIC_OP_EXT, outputPart, logicOp),
    RETICLE_PIECE(BLEND_CONSTANTS, outputPart, blendConstants),
    RETICLE_PIECE(COLOR_WRITE_ENABLE_EXT, outputPart, colorWriteEnables),
    {VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT, outputPart, copyBlends<&Blend::blendEnable>},
    {VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT, outputPart, copyBlends<&Blend::colorWriteMask>},
    {VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT, outputPart,
     copyBlends<&Blend::srcColorBlendFactor, &Blend::dstColorBlendFactor, &Blend::colorBlendOp,
                &Blend::srcAlphaBlendFactor, &Blend::dstAlphaBlendFactor, &Blend::alphaBlendOp>},
};

#undef RETICLE_PIECE
// clang-format on

VertexInputState foldVertexInput(const GraphicsState& state) {
    VertexInputState input = state.input;
    std::erase_if(input.bindings, [&](const VkVertexInputBindingDescription& binding) {
        return std::ranges::count(input.attributes, binding.binding,
                                  &VkVertexInputAttributeDescription::binding) == 0;
    });
    for (VkVertexInputBindingDescription& binding : input.bindings)
        if (const auto stride = state.strides.find(binding.binding); stride != state.strides.end())
            binding.stride = stride->second;
    std::erase_if(input.divisors, [&](const auto& divisor) {
        return divisor.second == 1 || std::ranges::count(input.bindings, divisor.first,
                                                         &VkVertexInputBindingDescription::binding) == 0;
    });
    if (input.topology != VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        input.patchControlPoints = VertexInputState{}.patchControlPoints;
    return input;
}

DepthStencilState foldDepthStencil(const GraphicsState& state, const PassTargets& targets) {
    const DepthStencilState& given = state.depthStencil;
    DepthStencilState folded;
    if (targets.hasDepth && given.depthTest)
        folded = {.depthTest = true, .depthWrite = given.depthWrite, .depthCompare = given.depthCompare};
    if (targets.hasDepth && state.hasDepthBounds)
        folded.depthBounds = state.depthBounds;
    if (targets.hasStencil && given.stencilTest) {
        folded.stencilTest = true;
        folded.front = given.front;
        folded.back = given.back;
    }
    return folded;
}

BlendState foldBlend(const GraphicsState& state, const PassTargets& targets) {
    BlendState blend{.attachments = std::vector<Blend>(targets.colors), .constants = state.blendConstants};
    const std::vector<uint32_t>& locations = targets.colorLocations;
    for (uint32_t i = 0; i < state.blends.size(); ++i) {
        const uint32_t location = locations.empty() ? i : i < locations.size() ? locations[i] : UINT32_MAX;
        if (location >= targets.colors)
            continue;
        Blend& attachment = blend.attachments[location];
        if (state.blends[i].blendEnable != VK_FALSE)
            attachment = state.blends[i];
        attachment.colorWriteMask =
            (state.colorWriteEnables >> i & 1) * (state.blends[i].colorWriteMask & 0xF);
    }
    if (state.hasLogicOp)
        blend.logicOp = state.logicOp;
    return blend;
}

} // namespace

void GraphicsState::setColorWriteEnables(std::span<const VkBool32> enables) {
    colorWriteEnables = UINT32_MAX;
    for (size_t i = 0; i < std::min(enables.size(), blends.size()); ++i)
        if (enables[i] == VK_FALSE)
            colorWriteEnables &= ~(1U << i);
}

const StatePiece* findStatePiece(VkDynamicState name) {
    const StatePiece* found = std::ranges::find(statePieces, name, &StatePiece::name);
    return found != std::end(statePieces) ? found : nullptr;
}

void copyParts(const GraphicsState& from, GraphicsState& to, PipelineParts parts) {
    for (const StatePiece& piece : statePieces)
        if ((piece.part & parts) != 0)
            piece.copy(from, to);
    // The one piece that is never dynamic. Either fragment part may give it.
    if (from.multisample.minSampleShading)
        to.multisample.minSampleShading = from.multisample.minSampleShading;
}

void foldState(const GraphicsState& state, const PassTargets& targets, Pipeline& pipeline) {
    pipeline.vertexInput = foldVertexInput(state);
    pipeline.raster = state.raster;
    if (state.hasDepthBias)
        pipeline.raster.depthBias = state.depthBias;
    if (state.raster.discard) {
        pipeline.multisample.samples = std::max(targets.samples, 1U);
        return;
    }
    pipeline.multisample = state.multisample;
    pipeline.depthStencil = foldDepthStencil(state, targets);
    pipeline.blend = foldBlend(state, targets);
}

} // namespace reticle::layer
