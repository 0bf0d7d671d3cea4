// Gives an OpenGL shader the interface that Vulkan asks for: loose uniforms go into blocks with no instance
// name, resources get bindings that no other stage uses, and inputs get the locations of their namesakes.
#pragma once

#include "frontend/dialect/translate.h"

namespace reticle::glsl {

Tokens layOutInterface(TokenSpan code, VkShaderStageFlagBits stage,
                       const std::map<std::string, uint32_t>& inputLocations);

} // namespace reticle::glsl
