// Tells a shader's dialect and stage from what it says.
#pragma once

#include "frontend/glsl/compile.h"
#include "frontend/preprocessor/preprocess.h"

namespace reticle {

// By their names on the command line. Each fails with "bad-input" for a name that it does not know.
Dialect dialectNamed(const std::string& name);
VkShaderStageFlagBits stageNamed(const std::string& name);
std::string_view nameOfStage(VkShaderStageFlagBits stage);

// From an extension such as ".frag", which may be followed by ".glsl" or ".hlsl".
std::optional<VkShaderStageFlagBits> stageOfPath(const std::string& path);

namespace glsl {

// The place of the name in the first `NAME(`.
std::optional<Place> findCall(TokenSpan code, std::string_view name);

Dialect detectDialect(TokenSpan code, const Version& version);
std::optional<VkShaderStageFlagBits> detectStage(const Preprocessed& shader);

} // namespace glsl
} // namespace reticle
