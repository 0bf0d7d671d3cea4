// Surrounds a Shadertoy shader with what the site gives it: uniforms, channels and a main.
#pragma once

#include "frontend/dialect/translate.h"

namespace reticle::glsl {

// The result is an OpenGL shader. In a cube pass, the uniform reticle_face has the number of the face and its
// size.
void wrapShadertoy(Translation& translation, const ShadertoyPass& pass);

} // namespace reticle::glsl
