// Names that were free when an OpenGL shader was written, and that GLSL has since taken for keywords and
// built-in functions. They go through the compiler in disguise.
#pragma once

#include "frontend/preprocessor/preprocess.h"

namespace reticle::glsl {

void disguise(Tokens& code, std::string_view name);
void disguiseTakenNames(Tokens& code, const Version& version);

// "textureLod" for "texture2DLodEXT". Empty for what is no texture function of old.
std::string modernTextureFunction(std::string_view name);

} // namespace reticle::glsl
