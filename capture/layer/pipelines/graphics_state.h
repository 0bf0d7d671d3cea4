// The fixed-function state of a draw, in the pieces in which it can be dynamic or come from a pipeline
// library. A pipeline and a command buffer each have one, and a draw takes each piece from one or the other.
#pragma once

#include "frame/pipeline.h"

namespace reticle::layer {

struct GraphicsState {
    VertexInputState input;
    std::map<uint32_t, uint32_t> strides; // By binding. They stand in for those of `input`.
    RasterState raster;
    bool hasDepthBias = false;
    DepthBias depthBias;
    VkLineRasterizationModeEXT lineMode = VK_LINE_RASTERIZATION_MODE_DEFAULT_EXT;
    bool isStippled = false;
    std::vector<VkViewport> viewports;
    std::vector<VkRect2D> scissors;
    uint32_t viewportCount = 0;
    uint32_t scissorCount = 0;
    MultisampleState multisample;
    DepthStencilState depthStencil;
    bool hasDepthBounds = false;
    std::array<float, 2> depthBounds{0, 1};
    std::array<VkPipelineColorBlendAttachmentState, 8> blends{};
    uint32_t colorWriteEnables = UINT32_MAX;
    bool hasLogicOp = false;
    VkLogicOp logicOp = VK_LOGIC_OP_COPY;
    std::array<float, 4> blendConstants{};

    void setColorWriteEnables(std::span<const VkBool32> enables);
};

using PipelineParts = VkGraphicsPipelineLibraryFlagsEXT;
constexpr PipelineParts vertexInputPart = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT;
constexpr PipelineParts preRasterPart = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
constexpr PipelineParts fragmentPart = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
constexpr PipelineParts outputPart = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;

struct StatePiece {
    VkDynamicState name;
    PipelineParts part;
    void (*copy)(const GraphicsState& from, GraphicsState& to);
};

// Null for state that a frame does not hold.
const StatePiece* findStatePiece(VkDynamicState name);
void copyParts(const GraphicsState& from, GraphicsState& to, PipelineParts parts);

// What a pass has, which decides what state counts.
struct PassTargets {
    uint32_t colors = 0;
    bool hasDepth = false;
    bool hasStencil = false;
    uint32_t samples = 0;                 // 0 with no attachments.
    std::vector<uint32_t> colorLocations; // By attachment, where they are remapped.

    bool operator==(const PassTargets&) const = default;
};

// State that has no effect is left at its default, so that equal pipelines look equal.
void foldState(const GraphicsState& state, const PassTargets& targets, Pipeline& pipeline);

} // namespace reticle::layer
