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

// Of a source whose frames feed each other: all from this one to options.frame go into one Frame. Fails with
// "bad-input" if they are too many.
uint32_t firstFrameToRun(const SourceOptions& options);
// What the frame before left under this name, if it fits the resource.
const Blob* leftBefore(const SourceOptions& options, const std::string& name, const Resource& resource);
// The frame starts with that in `first`, and leaves it in `last`. Call it once all inputs are bound.
void carryOver(LoadedSource& loaded, const SourceOptions& options, const std::string& name, ResourceId first,
               ResourceId last);

} // namespace reticle
