// Takes a module that another compiler made as a shader: checks it, picks its entry point and finds its
// source.
#pragma once

#include "frontend/glsl/compile.h"
#include "frontend/module/binary.h"

namespace reticle {

// The entry point that the request's stage and entry leave. Fails with "bad-input" and a list unless that is
// one, or with "unsupported".
ModuleEntry chooseEntry(const std::vector<ModuleEntry>& entries, const CompileRequest& request);

// Of `request.module`.
CompiledShader loadModule(const CompileRequest& request, const SourceOptions& options);
// Of the assembly in `request.source`, which is itself stepped if it leads to no other source.
CompiledShader loadAssembly(const CompileRequest& request, const SourceOptions& options);

} // namespace reticle
