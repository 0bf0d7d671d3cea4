// Draws the visible rows of a text, with what the debugger has to say about them.
#pragma once

#include "ui/window/code/code_geometry.h"
#include "ui/window/code/line_decoration.h"
#include "ui/window/editor/syntax.h"
#include "ui/window/editor/text_editor.h"

#include <map>

namespace reticle::window {

struct TextMarks {
    std::span<const TextRange> matches; // In order.
    std::optional<int> bracket;
    std::optional<int> partner;
    TextRange underlined;
};

// In the current font.
float codeCellWidth();
ImU32 colourOfToken(Token token);
// A card just above or below the row whose top is at this point, kept inside the view. Gives its box.
Box paintCardAt(const CodeGeometry& geometry, ImVec2 point, ImVec2 size, bool prefersAbove);

struct CodePainter {
    const CodeGeometry& geometry;
    const TextEditor& editor;
    const TextMarks& marks;
    const std::map<int, LineDecoration>& decorations; // By line, from 1.
    bool focused = false;

    void paint() const;
    LineSlot slotOf(int row) const;

private:
    void paintGutter(int row, const LineDecoration& decoration) const;
    void paintCost(int row, const CostBar& cost) const;
    // Empty if the range is not on the row.
    Box boxOf(TextRange range, int row) const;
    void paintMarks(int row) const;
    void paintCharacters(int row, bool dimmed) const;
    void paintCulprit(int row, const LineDecoration& decoration) const;
    void paintNote(int row, const LineDecoration& decoration) const;
};

} // namespace reticle::window
