// A buffer's elements as the pixels of an image, with those that were written outlined.
#pragma once

#include "ui/window/compute/words.h"
#include "ui/window/platform/texture.h"

namespace reticle::window {

class WordsImage {
public:
    void upload(const WordsView& view);
    // Of the view that was uploaded last. Gives the element that was clicked.
    std::optional<size_t> draw(Box room, const WordsView& view);

private:
    ScreenTexture texture_;
};

} // namespace reticle::window
