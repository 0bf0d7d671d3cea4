// What the findings draw over the picture.
#pragma once

#include "ui/window/panels/panel.h"
#include "ui/window/platform/texture.h"

namespace reticle::window {

// The pixels of some findings that are all of one size.
struct PixelMarks {
    PixelMarks(std::array<uint32_t, 2> extent, const std::vector<const std::vector<bool>*>& masks);

    std::array<uint32_t, 2> size;
    uint64_t count = 0;
    std::vector<ImVec2> few; // All of them, if they are few enough to be ringed.
    ScreenTexture texture;
};

// `picture` is where all of it lies, though a part may be clipped.
void drawPictureMarks(Scene& scene, const Box& picture);

} // namespace reticle::window
