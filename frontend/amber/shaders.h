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

// Fails, naming no line, if the shader lacks the stage's entry point.
void checkEntryPoint(const Shader& shader, const PipelineStage& stage);
// What the pipeline's shaders call their resources, as far as that can be told.
BindingNames bindingNamesOf(const Frame& frame, const Pipeline& pipeline);

} // namespace reticle::amber
