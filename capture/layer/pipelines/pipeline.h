// Shader modules and pipelines.
#pragma once

#include "capture/layer/objects/descriptor_set.h"
#include "capture/layer/pipelines/graphics_state.h"

namespace reticle::layer {

struct Device;

struct ShaderModuleObject : Tracked {
    Blob spirv;
};

struct StageObject {
    PipelineStage stage;                              // With no shader.
    std::shared_ptr<const ShaderModuleObject> module; // Null if it was given by an identifier.
};

struct PipelineObject : Tracked {
    std::vector<StageObject> stages;
    PipelineLayoutObject layout;
    PipelineParts parts = 0;
    GraphicsState state;
    std::vector<const StatePiece*> dynamicPieces;
};

// Reads only what Vulkan says is valid: the pointers to state that is ignored may be anything.
void readGraphicsState(const Device& device, const VkGraphicsPipelineCreateInfo& info, PipelineParts parts,
                       PipelineObject& pipeline);

} // namespace reticle::layer
