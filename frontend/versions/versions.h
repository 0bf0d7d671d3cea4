// The versions of the compiler libraries that are built in.
#pragma once

#include <string>

namespace reticle {

std::string glslangVersion();
std::string spirvToolsVersion();

} // namespace reticle
