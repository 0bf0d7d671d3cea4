// What the findings draw over the picture.
#pragma once

#include "ui/window/panels/panel.h"

namespace reticle::window {

// `picture` is where all of it lies, though a part may be clipped.
void drawPictureMarks(Scene& scene, const Box& picture);

} // namespace reticle::window
