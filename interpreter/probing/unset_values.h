// The passes that only a program for checking goes through.
#pragma once

#include "interpreter/code/flow.h"

namespace reticle {

// Gives each variable a twin that says which of its cells were never set, and probes a value where it is
// used. Copies of whole structs and arrays are no uses. Most twins are then removed as dead code.
void probeUnsetValues(Code& code, const Flow& flow);
// Adds the Produce operations that probes.h describes.
void markExits(Code& code);

} // namespace reticle
