// The cursor and the selection in a TextBuffer, moved by stb_textedit.
#pragma once

#include "ui/window/editor/text_buffer.h"

#include <memory>

namespace reticle::window {

enum class Travel {
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    WordLeft,
    WordRight,
    LineStart,
    LineEnd,
    TextStart,
    TextEnd,
};

class Caret {
public:
    Caret();
    ~Caret();

    int position() const;
    // The end of the selection that stays put; the position itself when nothing is selected.
    int anchor() const;
    TextRange selection() const;

    void select(int anchor, int position);
    void travel(const TextBuffer& buffer, Travel travel, bool selecting, int rowsPerPage);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reticle::window
