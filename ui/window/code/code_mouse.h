// What the mouse does in the text: it selects, points at names, follows them, and drags numbers.
#pragma once

#include "ui/window/code/code_geometry.h"
#include "ui/window/editor/dragged_number.h"

namespace reticle::window {

// What the user did that the editor cannot answer itself. Lines count from 1, and 0 is none.
struct CodeEvents {
    bool clicked = false;
    bool followed = false; // The click asks for the definition of what is at the cursor.
    int gutterClick = 0;
    int gutterMenu = 0;
    int hoveredNote = 0;
    int hoveredCost = 0;
    int hoveredLine = 0;
    bool hoversNumber = false; // One that can be dragged.
    std::optional<int> hoveredPosition;
    std::string hoveredExpression;
};

class CodeMouse {
public:
    void take(const CodeGeometry& geometry, TextEditor& editor, bool readOnly, CodeEvents& events);
    // Nothing is pointed at from a key until the mouse moves again.
    void rest() { pointing_ = false; }

    bool dragging() const { return drag_ != Drag::None; }
    bool selectsBeyondView() const { return beyondView_; }
    // What a click would follow, or a drag change.
    TextRange underlined() const { return underlined_; }

private:
    enum class Drag { None, Characters, Words, Lines, Number };

    void press(TextEditor& editor, int gap, CodeEvents& events);
    void dragSelection(TextEditor& editor, int gap) const;
    void point(const TextEditor& editor, std::optional<int> character, CodeEvents& events);

    Drag drag_ = Drag::None;
    TextRange pressed_; // What the press selected.
    std::optional<DraggedNumber> number_;
    double pixels_ = 0;
    bool pointing_ = false;
    bool beyondView_ = false;
    TextRange underlined_;
};

} // namespace reticle::window
