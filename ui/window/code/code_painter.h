// Draws the visible rows of a text, with what the debugger has to say about them.
#pragma once

#include "ui/window/code/code_geometry.h"
#include "ui/window/code/line_decoration.h"
#include "ui/window/editor/syntax.h"
#include "ui/window/editor/text_editor.h"

#include <map>

namespace reticle::window {

struct CodePainter {
    const CodeGeometry& geometry;
    const TextEditor& editor;
    const std::vector<Token>& tokens;
    const std::map<int, LineDecoration>& decorations; // By line, from 1.
    bool focused = false;

    void paint() const;
    LineSlot slotOf(int row) const;

private:
    void paintGutter(int row, const LineDecoration& decoration) const;
    void paintCost(int row, const CostBar& cost) const;
    void paintSelection(int row) const;
    void paintCharacters(int row, bool dimmed) const;
    void paintNote(int row, const LineDecoration& decoration) const;
};

} // namespace reticle::window
