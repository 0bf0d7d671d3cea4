// A SPIR-V module with the source files that it was compiled from.
#pragma once

#include "base/blob.h"
#include "base/handle.h"

#include <string>

namespace reticle {

struct SourceFile {
    std::string name; // As the user or the #include wrote it, and as the debug info names it.
    std::string path; // Where an edit is saved. Empty when the text is not a whole file on this machine.
    std::string text; // UTF-8, with \n line ends.
};

struct Shader {
    std::string label;
    Blob spirv;                      // With its debug info, which a driver never sees.
    std::vector<SourceFile> sources; // The main file first.
};
using ShaderId = Handle<Shader>;

} // namespace reticle
