// What others have to say about a line of the editor.
#pragma once

#include "ui/window/widgets/box.h"

#include <optional>
#include <string>

namespace reticle::window {

struct CostBar {
    float length = 0; // From 0 to 1.
    std::string text;
    std::string details;
};

struct LineDecoration {
    ImU32 tint = 0;       // Of the whole line.
    bool pointer = false; // An arrow in the gutter, in the tint.
    ImU32 breakpoint = 0; // The colour of a tag behind the line's number.
    bool conditional = false;
    bool dimmed = false;
    std::string note; // After the line's text.
    ImU32 noteColour = 0;
    std::optional<CostBar> cost;
};

struct LineSlot {
    int line = 0; // From 1.
    Box row;      // As wide as the visible text.
    Box room;     // From just after the line's text to its note or the view's edge. It may have no width.
};

} // namespace reticle::window
