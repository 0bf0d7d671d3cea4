// Tells the entry points of HLSL and Slang, and their stages, from attributes and semantics.
#pragma once

#include "frontend/glsl/compile.h"
#include "frontend/module/binary.h"

namespace reticle {

// The one that the request means. Fails with "bad-input", naming the flag that settles it.
ModuleEntry findHlslEntry(const CompileRequest& request, const SourceOptions& options);

} // namespace reticle
