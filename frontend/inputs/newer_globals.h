// An old SPIRV-Cross gives up on a module with a type or a constant of a later extension.
#pragma once

#include "base/blob.h"

namespace reticle {

// Such a type becomes an empty struct and such a constant undefined, which changes no shader's inputs.
Blob withoutNewerGlobals(const Blob& spirv);

} // namespace reticle
