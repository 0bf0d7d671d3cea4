#include "frame/shader_work.h"

namespace reticle {

std::optional<ShaderWork> shaderWorkOf(const Action& action) {
    if (const auto* draw = std::get_if<Draw>(&action))
        return ShaderWork{draw->pipeline, draw->inputs};
    if (const auto* dispatch = std::get_if<Dispatch>(&action))
        return ShaderWork{dispatch->pipeline, dispatch->inputs};
    return std::nullopt;
}

} // namespace reticle
