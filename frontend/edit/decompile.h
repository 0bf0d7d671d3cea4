// Text to step through and to edit, for a shader that came with none.
#pragma once

#include "frontend/source.h"

namespace reticle {

// Neither its source nor Reticle's own mark is in it.
bool lacksSource(const Shader& shader);

// The name of the stage's decompiled text, which no other stage of the frame has unless it is the same.
std::string decompiledName(const Frame& frame, const PipelineStage& stage);

// SPIRV-Cross's GLSL, compiled again. Its entry point is "main", and its specialization constants keep their
// ids. Fails with "cannot-decompile" and the reason.
Shader decompile(const Shader& shader, const PipelineStage& stage, const std::string& name);
// The module itself, with the lines of its disassembly.
Shader disassembled(const Shader& shader, const std::string& decompiledName);

} // namespace reticle
