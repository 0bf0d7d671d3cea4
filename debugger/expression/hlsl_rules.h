// Where HLSL's expressions differ from GLSL's. A row of an HLSL matrix is a column in SPIR-V.
#pragma once

#include "interpreter/semantics/functions.h"

namespace reticle {

// Null unless it names a scalar, a vector or a matrix. `half` has 16 bits only where the shader has such
// floats.
const Type* hlslTypeNamed(const std::string& name, bool hasHalves);
// As `(type)value`, which is also how HLSL converts without being asked.
Rvalue hlslCast(const Rvalue& value, const Type& type);
// Each component that is not zero is true.
Rvalue hlslTruth(const Rvalue& value);

// All operators work component by component, `*` on matrices and the comparisons too.
Rvalue hlslUnary(const std::string& symbol, const Rvalue& operand);
Rvalue hlslBinary(const std::string& symbol, const Rvalue& left, const Rvalue& right);
Rvalue hlslConditional(const Rvalue& condition, const Rvalue& whenTrue, const Rvalue& whenFalse);
// `._m01` and `._12_22`.
Rvalue hlslMatrixElements(const Rvalue& matrix, const std::string& names);

// Gives the values one type: the widest kind of number, and the smallest shape that is not a scalar.
void makeAlike(std::span<Rvalue> values);
// With the sign of `a`.
Rvalue truncatedRemainder(const Rvalue& a, const Rvalue& b);

// Absent when there is no intrinsic of that name. GLSL's names work too.
std::optional<Rvalue> callHlslFunction(const std::string& name, std::vector<Rvalue> arguments);
// Such as `Sample`. The first argument is the texture.
Rvalue callTextureMethod(const std::string& name, Arguments arguments);

} // namespace reticle
