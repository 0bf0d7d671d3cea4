// Names for what a module shares with its pipeline, where it has none or only a compiler's own.
#pragma once

namespace spirv_cross {
class Compiler;
}

namespace reticle {

// Reflection and decompiled text both use these, so that `--set` takes the names that the user reads.
void nameInterface(spirv_cross::Compiler& module);

} // namespace reticle
