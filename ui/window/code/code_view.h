// A document in a scrolling editor. It knows the mouse and the keyboard, and nothing of debugging.
#pragma once

#include "ui/window/code/code_painter.h"
#include "ui/window/model/document.h"
#include "ui/window/platform/input.h"

#include <functional>

namespace reticle::window {

// What the user did that the editor cannot answer itself. Lines count from 1, and 0 is none.
struct CodeEvents {
    bool clicked = false;
    int gutterClick = 0;
    int gutterMenu = 0;
    int hoveredNote = 0;
    int hoveredCost = 0;
    int hoveredLine = 0;
    std::string hoveredExpression;
};

// Both are called for the visible lines only. See SourceOverlay.
struct LineHooks {
    std::function<void(int line, LineDecoration&)> decorate;
    std::function<float(const LineSlot&)> drawAfter;
};

class CodeView {
public:
    // Fills the box, in the current window.
    CodeEvents draw(const Box& box, Document& document, std::map<int, LineDecoration> decorations,
                    const LineHooks& hooks, const Keystrokes& keys, bool focused);

private:
    void classifyIfChanged(const TextEditor& editor);
    void takeTextMouse(const CodeGeometry& geometry, TextEditor& editor, CodeEvents& events);
    void findHovered(const CodeGeometry& geometry, const TextBuffer& buffer, CodeEvents& events) const;

    std::string classified_;
    std::vector<Token> tokens_;
    std::vector<Box> claimed_; // By the hooks' widgets, in the last frame.
    bool dragging_ = false;
    bool showsCursor_ = false;
    bool pointing_ = false; // Whether the mouse has moved since the last key.
};

} // namespace reticle::window
