// Makes a frame for a shader that comes alone.
#pragma once

#include "frontend/source_cache.h"

namespace reticle {

// A fragment shader covers the picture, a compute shader is dispatched once, and a vertex shader draws one
// white triangle.
LoadedSource loadBareShader(const std::string& path, const SourceOptions& options, SourceCache& cache);

} // namespace reticle
