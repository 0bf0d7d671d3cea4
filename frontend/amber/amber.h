// Opens the test scripts of Google's Amber: AmberScript, and its older form VkScript.
#pragma once

#include "frontend/source_cache.h"

namespace reticle {

// A file that starts with "#!amber" is AmberScript and any other is VkScript, whatever its extension.
LoadedSource loadAmber(const SourceFile& file, const SourceOptions& options, SourceCache& cache);

} // namespace reticle
