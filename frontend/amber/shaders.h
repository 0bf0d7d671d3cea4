// Compiles a script's shaders, so that errors and stops have the script's own name and line numbers.
#pragma once

#include "frontend/amber/script.h"
#include "frontend/source.h"

namespace reticle::amber {

// Adds its warnings, and the files that it reads, to `loaded`.
Shader compileShader(const Script& script, const AttachedShader& attached, const SourceOptions& options,
                     LoadedSource& loaded);

} // namespace reticle::amber
