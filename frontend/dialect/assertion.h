// `assert(condition)`, for shaders that have none of their own. It is a generated function, whose body passes
// the condition to the checker in an instruction that no driver sees.
#pragma once

#include "frontend/preprocessor/token.h"

namespace reticle::glsl {

constexpr std::string_view assertFunction = "reticle_user_assert";
constexpr std::string_view assertBody = "debugPrintfEXT(\"reticle_assert\", reticle_condition);";

// If the code calls it, defines it with an empty body.
void predefineAssert(Tokens& code);

} // namespace reticle::glsl
