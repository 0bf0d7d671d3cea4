// The compilers that HLSL and Slang go through. Each fails with "compile-error".
#pragma once

#include "frontend/glsl/compile.h"
#include "frontend/module/binary.h"

namespace reticle {

struct HlslJob {
    const CompileRequest& request;
    const SourceOptions& options;
    ModuleEntry entry;

    // Without them, `half` is a 32-bit float.
    bool wants16BitTypes() const { return request.source.text.find("16_t") != std::string::npos; }
};

// In this process.
CompiledShader compileWithGlslang(const HlslJob& job);

bool isOnPath(const std::string& program);
CompiledShader compileWithDxc(const HlslJob& job);
CompiledShader compileWithSlangc(const HlslJob& job);

} // namespace reticle
