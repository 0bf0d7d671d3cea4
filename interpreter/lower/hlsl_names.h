// Gives a program from HLSL or Slang the names of its source, in the place of its compiler's inventions.
#pragma once

#include "interpreter/lower/lowering.h"

namespace reticle {

// Sets the program's spelling from the module's language. Call it last.
void useSourceNames(Lowering& lowering);

} // namespace reticle
