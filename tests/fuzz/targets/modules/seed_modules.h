// The shaders in seeds/, as modules.
#pragma once

#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {

std::string seedShaderPath(const std::string& name);
// By Reticle's own compiler, with its exact debug info.
Bytes compiledSeed(const std::string& name);
// By the installed glslangValidator with those flags, and then perhaps by spirv-opt.
Bytes foreignSeed(const std::string& name, std::vector<std::string> flags, bool optimized);
Bytes assembledSeed(const std::string& name);

} // namespace reticle::fuzz
