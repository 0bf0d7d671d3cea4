// What a module's debug info says of the files that it was compiled from.
#pragma once

#include "frontend/glsl/compile.h"

namespace reticle {

struct EmbeddedSource {
    ShaderLanguage language = ShaderLanguage::Other;
    // The main file first. One that is only named has no text. Lines lie where the debug info counts them.
    std::vector<SourceFile> files;
    std::vector<NamedText> defines; // Those of the compiler's command line, where the module records them.
    std::string entryFunction;      // In the source, where the module records it.
};

EmbeddedSource embeddedSourceOf(const Blob& module);
// Whether any of its code is tied to a line.
bool hasLines(const Blob& module);
// The same module, whose debug info calls a file by another name.
Blob withFileRenamed(const Blob& module, const std::string& from, const std::string& to);

} // namespace reticle
