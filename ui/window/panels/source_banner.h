// The messages under the source: why it does not run, and why it is not saved.
#pragma once

#include "ui/window/panels/panel.h"

namespace reticle::window {

// Cuts them off the bottom of the box, so that the text above does not move. The document may be null.
void drawSourceBanners(Scene& scene, Document* document, Box& box, bool showsProblem);

} // namespace reticle::window
