// A block stores a bool as a uint, and the compiler keeps no trace of what the source said.
#pragma once

#include "frontend/preprocessor/token.h"

namespace reticle::glsl {

// "Type.member" for each member of a struct or a block that is declared as a bool or a vector of them.
std::vector<std::string> boolMembersIn(TokenSpan code);

} // namespace reticle::glsl
