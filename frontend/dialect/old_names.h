// Names whose meaning has changed since the version that an OpenGL shader was written for.
#pragma once

#include "frontend/dialect/translate.h"

namespace reticle::glsl {

// Respells what Vulkan GLSL has dropped, and disguises the user's names that it has since taken.
void modernizeNames(Translation& translation, const Version& version);

void disguise(Tokens& code, std::string_view name);

} // namespace reticle::glsl
