// The line under an animation: play, pause, reset, and the time to scrub through.
#pragma once

#include "ui/window/panels/panel.h"

namespace reticle::window {

class Transport {
public:
    void draw(Scene& scene, Box box);

private:
    void drawTrack(Scene& scene, const Box& box, float time);

    float span_ = 10; // The seconds that the track covers. It grows with the time.
    float typed_ = 0;
    bool isTyping_ = false;
};

} // namespace reticle::window
