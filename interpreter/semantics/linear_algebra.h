// Vectors and matrices as a whole. Sums run from the first component to the last.
#pragma once

#include "interpreter/semantics/arithmetic.h"

namespace reticle {

Rvalue dot(const Rvalue& a, const Rvalue& b);
Rvalue cross(const Rvalue& a, const Rvalue& b);
Rvalue length(const Rvalue& vector);
// GLSL's `*`: the algebraic product where a matrix meets a vector or a matrix, else component-wise.
Rvalue product(const Rvalue& a, const Rvalue& b);
Rvalue outerProduct(const Rvalue& column, const Rvalue& row);
Rvalue transpose(const Rvalue& matrix);
Rvalue determinant(const Rvalue& matrix);
Rvalue inverse(const Rvalue& matrix);

} // namespace reticle
