// HLSL and Slang sources.
#pragma once

#include "frontend/glsl/compile.h"

namespace reticle {

// With `dxc` when it is on PATH, else with glslang.
CompiledShader compileHlsl(const CompileRequest& request, const SourceOptions& options);
// Fails with "unsupported" when `slangc` is not on PATH.
CompiledShader compileSlang(const CompileRequest& request, const SourceOptions& options);

// Direct3D counts b, t, u and s registers apart, and compilers make bindings of their bare numbers. Where
// the HLSL shaders of one pipeline use a binding twice, this moves all but one use, with a warning.
void separateRegisters(std::span<CompiledShader> stages);

} // namespace reticle
