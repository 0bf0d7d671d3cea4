// Turns a shader of any dialect into Vulkan GLSL, token by token, so that every token keeps its place.
#pragma once

#include "frontend/glsl/compile.h"
#include "frontend/preprocessor/preprocess.h"

namespace reticle::glsl {

struct Translation : Preprocessed {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_FRAGMENT_BIT;
    Dialect dialect = Dialect::Vulkan;
    std::string versionLine;
    Place versionPlace;
    std::string entryFunction = "main"; // The user's. A generated main may call it.
    bool unsetIsZero = false;
    std::map<std::string, std::string> shownNames; // Of generated variables that the user should see.
};

// The main file is the first of `sources`.
Translation translate(SourceSet& sources, const CompileRequest& request, const SourceOptions& options);

} // namespace reticle::glsl
