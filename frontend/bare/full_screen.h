// Runs a fragment shader once for each pixel of its targets.
#pragma once

#include "frontend/inputs/binder.h"

namespace reticle {

// A vertex shader for a draw of three vertices. The fragment shader's inputs of two or more floats get
// coordinates from 0 to 1, and its others zero.
LoadedStage fullScreenVertexStage(InputBinder& binder, const LoadedStage& fragment, Extent size);

// One for each output location, which writes only the channels that the shader has.
std::vector<VkPipelineColorBlendAttachmentState> writeMasksFor(const Reflection& fragment);

// Starts a submission with one command buffer.
void beginSubmission(Frame& frame, const std::string& label = "");

class FullScreenPass {
public:
    FullScreenPass(InputBinder& binder, LoadedStage fragment, const std::string& label, Extent size);

    const LoadedStage& fragment() const { return stages_[1]; }
    // Adds the pass's commands to the frame.
    void draw(const PassInputs& inputs, std::vector<Attachment> targets) const;

private:
    InputBinder& binder_;
    std::vector<LoadedStage> stages_;
    PipelineId pipeline_;
};

} // namespace reticle
