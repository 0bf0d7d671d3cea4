// Whether a shader can take another's place in a frame, with all else left as it is.
#pragma once

#include "frame/frame.h"
#include "frontend/glsl/compile.h"

namespace reticle {

// What keeps it from replacing that stage of the pipeline, if anything does.
std::optional<std::string> misfitOf(const CompiledShader& shader, const Frame& frame, PipelineId pipeline);

} // namespace reticle
