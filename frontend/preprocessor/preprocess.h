// GLSL's preprocessor. glslang's own gives only text, in which a macro's tokens move to its last line and
// the macros themselves are gone; a debugger needs both.
#pragma once

#include "frontend/preprocessor/macros.h"
#include "frontend/preprocessor/source_set.h"

namespace reticle::glsl {

struct Version {
    int number = 0; // 0 when the file has no #version.
    bool es = false;
    std::string profile;
    Place place;
};

// From the #version line, which must come before any code.
Version versionOf(TokenSpan file);

struct Preprocessed {
    std::vector<Tokens> directives; // The #extension and #pragma lines that are the compiler's business.
    Tokens code;
    std::vector<PlainMacro> macros;
};

struct MacroEnvironment {
    std::vector<NamedText> defines; // A later one overrides an earlier.
    // Says whether the compiler has the extension that a name starting with GL_ stands for.
    std::function<bool(const std::string&)> hasExtension;
    bool readsFiles = true; // Else the sources can include only each other.
    // If this names a macro at the end, and no code has the name, a function with `entryHead` is made of it.
    std::string entryMacro;
    std::string entryHead;
    std::string entryArguments;
};

// Reads the given files one after another. Those that they include are added to `sources`.
Preprocessed preprocess(SourceSet& sources, std::span<const int> files, const MacroEnvironment& environment);

} // namespace reticle::glsl
