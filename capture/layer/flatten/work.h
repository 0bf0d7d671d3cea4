// Completes a draw or a dispatch with all that is bound to it, and adds it to the frame.
#pragma once

#include "capture/layer/flatten/playback.h"

namespace reticle::layer {

void playDraw(Playback& playback, Draw draw, bool isIndexed);
void playDispatch(Playback& playback, Dispatch dispatch);

// The descriptors and constants that the bound pipeline's shaders use.
ShaderInputs resolveInputs(Playback& playback, BindPoint& point);

} // namespace reticle::layer
