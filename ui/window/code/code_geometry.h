// Where the rows and columns of a text lie on the screen, in the current window as it is scrolled.
#pragma once

#include "ui/window/editor/text_buffer.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

struct CodeGeometry {
    Box gutter;
    Box text;      // The visible part.
    ImVec2 origin; // Of row 0, column 0.
    ImVec2 cell;
    Box costs; // Left of the gutter. It has no width unless lines have costs.

    ImVec2 pointAt(int row, int column) const {
        return {origin.x + static_cast<float>(column) * cell.x, origin.y + static_cast<float>(row) * cell.y};
    }

    // Across the gutter and the text.
    Box rowBox(int row) const {
        return {{gutter.min.x, pointAt(row, 0).y}, {text.max.x, pointAt(row + 1, 0).y}};
    }

    int rowAt(float y) const { return static_cast<int>(std::floor((y - origin.y) / cell.y)); }
    // Up to one past the last.
    TextRange visibleRows(const TextBuffer& buffer) const {
        return {std::max(rowAt(text.min.y), 0), std::min(rowAt(text.max.y) + 1, buffer.rowCount())};
    }

    float columnAt(float x) const { return (x - origin.x) / cell.x; }
    int rowsPerPage() const { return static_cast<int>(text.height() / cell.y); }
};

} // namespace reticle::window
