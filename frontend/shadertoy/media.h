// What a Shadertoy channel reads when it is not another pass: a file beside the export, or the keyboard.
#pragma once

#include "frontend/inputs/binder.h"
#include "frontend/shadertoy/export.h"

namespace reticle::shadertoy {

VkImageViewType viewOf(const Channel& channel);
Sampler samplerOf(const Channel& channel);

// With a notice and no image, when the file is not there.
ResourceId addMedia(InputBinder& binder, const Channel& channel, const std::string& exportPath);

// The keys that --set iKeyboard lists went down in frame 0, and stay down.
struct Keyboard {
    ResourceId firstFrame;
    ResourceId laterFrames;
};
Keyboard addKeyboard(InputBinder& binder);

} // namespace reticle::shadertoy
