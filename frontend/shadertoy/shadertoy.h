// Opens a Shadertoy export. The buffers run for every frame from 0 to the one asked for, each frame in a
// submission of its own. Nothing reads Image, so it is drawn only in the last.
#pragma once

#include "frontend/source_cache.h"

namespace reticle {

LoadedSource loadShadertoy(const std::string& path, const SourceOptions& options, SourceCache& cache);

} // namespace reticle
