// What an invocation leaves behind when it ends.
#pragma once

#include "debugger/variables/scope.h"

namespace reticle {

// Under the shader's own names. Each output of a geometry shader is an array over the vertices it emitted.
std::vector<Value> finalOutputs(Timeline& timeline);

} // namespace reticle
