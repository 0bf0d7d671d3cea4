// Runs a fragment shader once for each pixel of its targets.
#pragma once

#include "frontend/inputs/binder.h"

namespace reticle {

// A vertex shader for a draw of three vertices. The fragment shader's inputs of two or more floats get
// coordinates from 0 to 1, and its others zero.
BoundStage fullScreenVertexStage(InputBinder& binder, const BoundStage& fragment, Extent size);

// One for each output location, which writes only the channels that the shader has.
std::vector<VkPipelineColorBlendAttachmentState> writeMasksFor(const Reflection& fragment);

// Starts a submission with one command buffer.
void beginSubmission(Frame& frame, const std::string& label = "");

class FullScreenPass {
public:
    FullScreenPass(InputBinder& binder, BoundStage fragment, const std::string& label, Extent size);

    const BoundStage& fragment() const { return stages_[1]; }
    // Adds the pass's commands to the frame.
    void draw(const PassInputs& inputs, std::vector<Attachment> targets) const;

private:
    InputBinder& binder_;
    std::vector<BoundStage> stages_;
    PipelineId pipeline_;
};

} // namespace reticle
