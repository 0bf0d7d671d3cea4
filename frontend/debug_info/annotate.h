// Turns the markers in a module into the debug info that docs/debug-info.md describes.
#pragma once

#include "frontend/debug_info/outline.h"
#include "frontend/source.h"

namespace reticle::glsl {

// A name that the compiler would refuse goes through it with this in front.
constexpr std::string_view disguisePrefix = "reticle_user_";
// A global constant whose name starts so holds the initializer of the uniform that the rest names.
constexpr std::string_view initialValuePrefix = "reticle_initial_";

// The text with each disguised name as the user spelled it.
std::string undisguised(std::string text);

struct Annotations {
    const std::vector<SourceFile>& files;
    const std::vector<PlainMacro>& macros;
    std::string entryFunction = "main"; // The user's.
    bool unsetIsZero = false;
    std::map<std::string, std::string> shownNames; // Of generated variables that the user should see.
    std::vector<std::string> boolMembers;          // "Type.member".
};

struct AnnotatedModule {
    std::vector<uint32_t> spirv;
    std::vector<NamedText> initialValues; // Of uniforms, as --set takes them.
};

AnnotatedModule annotate(std::span<const uint32_t> marked, const Outline& outline,
                         const Annotations& annotations);

// For a module with OpLine and no markers. Line N of the compiled text came from lines[N - 1].
AnnotatedModule relocateLines(std::span<const uint32_t> spirv, std::span<const Place> lines,
                              const Annotations& annotations);

} // namespace reticle::glsl
