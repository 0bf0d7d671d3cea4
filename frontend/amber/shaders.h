// Compiles a script's shaders, so that errors and stops have the script's own name and line numbers.
#pragma once

#include "frontend/amber/script.h"
#include "frontend/source_cache.h"

namespace reticle::amber {

struct ShaderCompiler {
    const Script& script;
    const SourceOptions& options;
    SourceCache& cache;
    LoadedSource& loaded; // Gets the warnings, and the files that are read.

    Shader compile(const AttachedShader& attached) const;

private:
    Shader compileText(const ScriptShader& shader, const SourceFile& source, int firstLine) const;
    Shader compileUnoptimized(const ScriptShader& shader) const;
};

} // namespace reticle::amber
