// The integer expressions of #if, #elif and #line.
#pragma once

#include "frontend/preprocessor/token.h"

#include <functional>

namespace reticle::glsl {

// Macros are already expanded. A name that is left counts as 1 if it is defined, and otherwise as 0.
int32_t evaluateCondition(TokenSpan expression, Place place,
                          const std::function<bool(const std::string&)>& isDefined);

} // namespace reticle::glsl
