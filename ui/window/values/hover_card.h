// The tooltip of a variable: its value, and its picture.
#pragma once

#include "ui/window/values/probing.h"
#include "ui/window/values/value_picture.h"

namespace reticle::window {

class HoverCard {
public:
    // `known` is its value, if the caller has it. False when there is nothing to show.
    bool draw(Scene& scene, const ValueSubject& subject, const Value* known = nullptr,
              std::string_view advice = {});
    // While no invocation is picked, there is only the whole picture.
    bool drawUnpicked(Scene& scene, const ImageRequest& request);
    // Once in each frame. It abandons the pictures of a card that has closed.
    void sweep(Scene& scene);

private:
    void drawPictures(Scene& scene, const ImageRequest& request);

    ProbeErrand probe_;
    ValuePicture nearby_{ValuePicture::Reach::Nearby};
    ValuePicture whole_{ValuePicture::Reach::Whole};
    int drawnFrame_ = 0;
};

// A matrix as a grid, and anything else with every digit.
void drawValueInFull(const Value& value);

} // namespace reticle::window
