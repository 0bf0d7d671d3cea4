// Shaders define functions that their version lacked, such as `round`, or `min` for integers. Such a function
// replaces one overload of the built-in, and the others stay.
#pragma once

#include "frontend/glsl/syntax.h"

namespace reticle::glsl {

// Whether a built-in function that shaders often redefine has this name and these parameters.
bool redefinesBuiltIn(const FunctionDefinition& function);

// For once the user's functions of that name are disguised: the built-in's other overloads, disguised alike.
std::string forwardingOverloads(const std::string& name, const std::vector<Global>& globals);

// Takes `const` from the globals that a browser can compute as it compiles, and glslang cannot.
void computeConstantsLate(Tokens& code);

} // namespace reticle::glsl
