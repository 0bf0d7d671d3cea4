// Reads errors and warnings out of what glslang, DXC or Slang printed.
#pragma once

#include "base/error.h"

namespace reticle {

// One that names no place is laid to `mainFile`.
std::vector<Diagnostic> diagnosticsInLog(const std::string& log, const std::string& mainFile);

} // namespace reticle
