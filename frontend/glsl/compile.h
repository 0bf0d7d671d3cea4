// Compiles GLSL to SPIR-V in this process, with debug info that is exact whichever glslang is linked.
#pragma once

#include "frontend/source.h"

namespace reticle {

struct CompileRequest {
    SourceFile source;
    int firstLine = 1; // Of the text within its file, when it is embedded in a script.
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_FRAGMENT_BIT;
    uint32_t spirvVersion = 0; // As in a module's header. 0 takes the lowest at which the shader compiles.
};

struct CompiledShader {
    Shader shader;
    std::vector<Diagnostic> warnings;
};

// Uses the options' defines, include directories and unsaved text. Fails with "compile-error".
CompiledShader compileGlsl(const CompileRequest& request, const SourceOptions& options);

} // namespace reticle
