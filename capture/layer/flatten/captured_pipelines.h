// The shaders and pipelines of a frame that is being captured. Each is in the frame once.
#pragma once

#include "capture/layer/pipelines/pipeline.h"
#include "capture/layer/pipelines/shader_use.h"
#include "frame/frame.h"

namespace reticle::layer {

class CapturedPipelines {
public:
    explicit CapturedPipelines(Frame& frame) : frame_(frame) {}

    // `state` has no stages or label yet. Fails if a frame cannot hold the pipeline.
    PipelineId add(const std::shared_ptr<const PipelineObject>& object, Pipeline state);
    const ShaderUse& useOf(const std::shared_ptr<const PipelineObject>& object);

private:
    struct Known {
        std::vector<PipelineStage> stages;
        ShaderUse use;
        std::map<std::string, PipelineId> byState;
    };
    Known& know(const std::shared_ptr<const PipelineObject>& object);
    ShaderId shaderOf(const ShaderModuleObject& module);

    Frame& frame_;
    std::map<std::shared_ptr<const PipelineObject>, Known> pipelines_;
    std::multimap<size_t, ShaderId> shadersBySize_;
};

} // namespace reticle::layer
