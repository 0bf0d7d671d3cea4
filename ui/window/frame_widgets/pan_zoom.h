// The mouse on a flat thing that may be larger than its box: a drag moves it, and the wheel zooms.
#pragma once

#include "ui/window/widgets/box.h"

namespace reticle::window {

// Whether the last item's button was just let go without having dragged. `released` is what the item gave.
bool clickedInPlace(bool released);

class PanZoom {
public:
    // Takes the mouse over `room`, and gives where a thing of this size lies. It fits the room until the
    // user zooms.
    Box place(const char* id, const Box& room, ImVec2 size);
    bool clicked() const { return clicked_; }
    bool fits() const { return magnification_ == 1; }
    void fit() { magnification_ = 1; }

private:
    float magnification_ = 1;
    ImVec2 shift_;
    bool clicked_ = false;
};

// Keeps a thing centred while it is smaller than the room, and covering the room when it is larger.
ImVec2 confinedShift(ImVec2 shift, ImVec2 size, ImVec2 room);

} // namespace reticle::window
