// What a shader may use without declaring it, written as declarations. genType stands for a scalar or any
// vector, and gsampler for any sampler.
#pragma once

#include <string_view>

namespace reticle::window {

std::string_view glslBuiltIns();
std::string_view shadertoyInputs();
std::string_view hlslBuiltIns();

} // namespace reticle::window
