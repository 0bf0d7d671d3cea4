// Puts marker calls into a shader: before each statement, after each declaration, and in each function.
#pragma once

#include "frontend/debug_info/outline.h"

namespace reticle::glsl {

struct MarkedCode {
    Tokens code; // It computes what the original does.
    Outline outline;
};

// The code must be valid GLSL. Generated functions get no markers.
MarkedCode mark(TokenSpan code);

} // namespace reticle::glsl
