// The sights that mark a pixel of a picture, and the magnifier that shows it while the user aims.
#pragma once

#include "ui/window/model/snapshot.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

void drawReticle(ImVec2 centre, ImU32 colour);
// Over everything else, and centred on the pixel, with its coordinates and value beneath.
void drawMagnifier(ImVec2 centre, const Preview& preview, int x, int y);

// The pixel as the screen shows it; the panel's colour outside the picture.
ImU32 screenColourAt(const Preview& preview, int x, int y);
// "0.250  0.500  1.000  1.000"
std::string channelsText(const Picture& picture, int x, int y);

} // namespace reticle::window
