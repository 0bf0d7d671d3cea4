// What is drawn over and around the source by something other than the editor. Each frame calls these in
// the order in which they are declared, for the document on show.
#pragma once

#include "ui/window/code/line_decoration.h"
#include "ui/window/panels/panel.h"

namespace reticle::window {

class SourceOverlay {
public:
    virtual ~SourceOverlay() = default;

    // Cuts strips off the top or the bottom of the box. The text gets what is left.
    virtual void drawStrips(Scene&, const Document&, Box&) {}
    // For each visible line, after the editor's own marks are on it.
    virtual void decorate(Scene&, const Document&, int /*line*/, LineDecoration&) {}
    // For each visible line, clipped to the text's area and in the code font. It may place widgets in the
    // slot's room. Gives the x at which they end: the editor leaves the mouse alone up to there.
    virtual float drawAfterLine(Scene&, const Document&, const LineSlot& slot) { return slot.room.min.x; }
    // While the mouse rests on a variable. True if it drew a tooltip in place of the plain value's.
    virtual bool drawHover(Scene&, const Document&, int /*line*/, const std::string& /*expression*/) {
        return false;
    }
};

} // namespace reticle::window
