// What a shader's text may come to. Each is far above real shaders, and is reached within seconds.
#pragma once

#include "frontend/preprocessor/token.h"

namespace reticle {

// Fails with "bad-input" for a source of any kind that is too large to read.
void checkSourceSize(const std::string& path);

} // namespace reticle

namespace reticle::glsl {

constexpr size_t mostTextMiB = 32;       // In one file.
constexpr size_t mostTokens = 2'000'000; // In all files, and again in the code that they expand to.
constexpr size_t mostExpandedTokens = 4'000'000;
constexpr size_t mostMacroParameters = 256;
constexpr int deepestArguments = 200;
constexpr size_t deepestInclusion = 200;
constexpr size_t mostInclusions = 10'000;
constexpr size_t mostIncludedTokens = 20'000'000; // Counting a file each time that it is included.

// Thrown for text that is past a limit, which no other compiler should be given either.
struct PastLimit : SyntaxError {};

} // namespace reticle::glsl
