// A document in a scrolling editor. It knows the mouse and the keyboard, and nothing of debugging.
#pragma once

#include "ui/window/code/code_mouse.h"
#include "ui/window/code/code_painter.h"
#include "ui/window/model/document.h"
#include "ui/window/platform/input.h"

#include <functional>

namespace reticle::window {

// These are called once the frame's keys have had their effect.
struct CodeHooks {
    // For the visible lines only. See SourceOverlay.
    std::function<void(int line, LineDecoration&)> decorate;
    std::function<float(const LineSlot&)> drawAfter;
    // In order.
    std::function<std::span<const TextRange>()> matches;
    // Last of all. Gives the box in which it takes the mouse.
    std::function<Box(const CodeGeometry&)> drawOver;
};

class CodeView {
public:
    // Fills the box, in the current window.
    CodeEvents draw(const Box& box, Document& document, std::map<int, LineDecoration> decorations,
                    const CodeHooks& hooks, const Keystrokes& keys, bool focused);
    // Scrolls the cursor to the middle, unless it is well in view.
    void revealCursor() { scroll_ = Scroll::ToMiddle; }

private:
    enum class Scroll { None, Least, ToMiddle };

    void scrollAsAsked(const CodeGeometry& geometry, Document& document);
    void findBrackets(const TextEditor& editor);
    void runLineHooks(const CodePainter& painter, const CodeHooks& hooks);

    CodeMouse mouse_;
    std::vector<Box> claimed_; // By the hooks' widgets, in the last frame.
    Scroll scroll_ = Scroll::None;
    float heightWithCursor_ = 0; // Of the view in the last frame, if the cursor was in it.
    TextMarks marks_;
    std::pair<uint64_t, int> bracketsFoundFor_; // The revision and the cursor.
};

} // namespace reticle::window
