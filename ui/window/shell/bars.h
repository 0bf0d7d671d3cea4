// The strips at the top and the bottom of the window.
#pragma once

#include "ui/window/panels/panel.h"

namespace reticle::window {

// The step buttons, and where the picked invocation stands.
void drawToolbar(Scene& scene, Box box);

// The device and its time, failures, and long work with its progress. Gives the moment at which it must be
// drawn again.
std::optional<Clock::time_point> drawStatusBar(Scene& scene, Box box);

} // namespace reticle::window
