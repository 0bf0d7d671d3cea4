// Draws the visible rows of a text, with what the debugger has to say about them.
#pragma once

#include "ui/window/code/code_geometry.h"
#include "ui/window/editor/syntax.h"
#include "ui/window/editor/text_editor.h"

#include <map>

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
    std::string note; // After the line's text.
    ImU32 noteColour = 0;
    std::optional<CostBar> cost;
};

struct CodePainter {
    const CodeGeometry& geometry;
    const TextEditor& editor;
    const std::vector<Token>& tokens;
    const std::map<int, LineDecoration>& decorations; // By line, from 1.
    bool focused = false;

    void paint() const;

private:
    void paintGutter(int row, const LineDecoration& decoration) const;
    void paintCost(int row, const CostBar& cost) const;
    void paintSelection(int row) const;
    void paintCharacters(int row) const;
    void paintNote(int row, const LineDecoration& decoration) const;
};

} // namespace reticle::window
