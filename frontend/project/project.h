// Opens a TOML project: passes of draws and dispatches, with all that they read and write.
#pragma once

#include "frontend/source_cache.h"

namespace reticle {

LoadedSource loadProject(const SourceFile& file, const SourceOptions& options, SourceCache& cache);

} // namespace reticle
