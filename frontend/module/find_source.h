// Finds the text of the files that a module was compiled from: in the module, or else on disk.
#pragma once

#include "frontend/source.h"

namespace reticle {

// Fills in `shader.sources`, or leaves them empty when the module has no lines or none of its text is found.
// `modulePath` is the file that the user named. With none, as in a trace, only what --source-map leads to is
// read.
void findSources(Shader& shader, const std::string& modulePath, const SourceOptions& options,
                 std::vector<Diagnostic>& notices);

} // namespace reticle
