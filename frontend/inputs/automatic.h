// The uniforms that are fed without being asked, under the names that Shadertoy, GLSL Sandbox and
// glslViewer give them.
#pragma once

#include "frontend/source.h"

namespace reticle {

using Extent = std::array<uint32_t, 2>;
using AutomaticValues = std::map<std::string, std::vector<double>>;

// The options' size or else the fallback. Fails with "bad-input" for one that is empty or too large.
Extent pictureSize(const SourceOptions& options, Extent fallback = {640, 360});

// For one of the frames up to options.frame, which is the one at options.time.
AutomaticValues automaticValues(const SourceOptions& options, uint32_t frame, Extent size);
bool changesWithTime(const std::string& automaticName);

// Frames that feed each other all go into one Frame. Fails with "bad-input" if they are too many.
void checkFrameCount(const SourceOptions& options);

} // namespace reticle
