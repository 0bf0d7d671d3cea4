// OpenGL lets a uniform struct hold samplers, as in `texture(material.diffuse, uv)`. Vulkan does not.
#pragma once

#include "frontend/dialect/translate.h"

namespace reticle::glsl {

// Makes each such sampler a uniform of its own, which is shown under its old, dotted name. Arrays of such
// structs, and such structs as parameters or members, end in an error from the compiler.
void liftSamplersFromStructs(Translation& translation);

} // namespace reticle::glsl
