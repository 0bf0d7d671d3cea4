// The views that can take the place of the source, and the switch between them.
#pragma once

#include "ui/window/frame_panels/frame_panel.h"

namespace reticle::window {

// Takes its room off the right of the box.
void drawViewSwitch(Scene& scene, Box& box);

class FrameViews {
public:
    // The selection's view, which is not View::Source.
    void draw(Scene& scene, Box box);

private:
    Inquiry<std::string, Subject> subject_;
    std::map<View, std::unique_ptr<FrameView>> views_; // Each is made when it is first shown.
};

} // namespace reticle::window
