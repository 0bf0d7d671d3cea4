// Names the kinds of GLSL shader that Reticle does not run, ahead of the compiler's less helpful errors.
#pragma once

#include "frontend/preprocessor/preprocess.h"

namespace reticle::glsl {

// Fails with "unsupported" for mesh, task and ray-tracing shaders and for cooperative matrices. Enabling such
// an extension without using it is no fault, unless nothing else tells the shader's stage.
void refuseUnsupportedKinds(const Preprocessed& shader, const std::string& file, bool hasStage);

// Throws SyntaxError at the first use of what only OpenGL itself can give, such as gl_ModelViewMatrix.
void refuseFixedFunction(TokenSpan code);

} // namespace reticle::glsl
