// Replaces shaders in a frame that has been loaded, whatever it was loaded from.
#pragma once

#include "frontend/source_cache.h"

namespace reticle {

// The file takes the place of this stage's shader, in every pipeline that has it.
struct ShaderEdit {
    PipelineId pipeline;
    std::string pipelineLabel; // Finds the pipeline again once a project has changed.
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_FRAGMENT_BIT;
    std::string file;
    ShaderId result; // In the frame to which it was last applied.
};

// Applies the edits, and then the unsaved text of embedded and decompiled sources. Afterwards no two
// different sources have the same name. Fails as a load does, or with "interface-mismatch".
void applyEdits(LoadedSource& loaded, std::span<ShaderEdit> edits, const SourceOptions& options,
                SourceCache& cache);

} // namespace reticle
