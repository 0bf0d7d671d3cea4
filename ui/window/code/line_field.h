// A field of one line with the editor's own keys. Unlike Dear ImGui's, it can take the keyboard from the
// text and give it back between one key and the next.
#pragma once

#include "ui/window/editor/text_editor.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

class LineField {
public:
    // True when it is pressed.
    bool draw(const char* name, const Box& box, std::string_view hint, bool focused, bool wrong = false);

    const std::u32string& text() const { return editor.buffer().text(); }
    void selectAll() { editor.select(0, editor.buffer().size()); }

    TextEditor editor{""};

private:
    int firstShown_ = 0;
};

} // namespace reticle::window
