// The strips at the top and the bottom of the window.
#pragma once

#include "ui/window/panels/panel.h"
#include "ui/window/shell_model/exporter.h"

namespace reticle::window {

// They take their room from the left of the toolbar. Gives whether the menu is open. Here and below, the
// scene is null on the start page.
bool drawMenuButtons(Box& toolbar, const Keystrokes& keys, ShellRequests& requests, const Scene* scene);

// The step buttons, and where the picked invocation stands.
void drawToolbar(Scene& scene, Box box);

// The device and its time, failures, and long work with its progress. Gives the moment at which it must be
// drawn again.
std::optional<Clock::time_point> drawStatusBar(Box box, const Keystrokes& keys, Scene* scene,
                                               Exporter& exporter, const StatusMessage& message);

} // namespace reticle::window
