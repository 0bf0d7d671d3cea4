// Words of older GLSL that Vulkan has dropped or spells differently.
#pragma once

#include "frontend/dialect/translate.h"

namespace reticle::glsl {

// Also disguises the user's names that have since been taken.
void modernizeNames(Translation& translation, const Version& version);

} // namespace reticle::glsl
