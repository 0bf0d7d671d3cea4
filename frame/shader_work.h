// What a draw and a dispatch have in common.
#pragma once

#include "frame/command.h"

namespace reticle {

struct ShaderWork {
    PipelineId pipeline;
    const ShaderInputs& inputs;
};
std::optional<ShaderWork> shaderWorkOf(const Action& action);

} // namespace reticle
