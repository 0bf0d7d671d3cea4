// A table of any length. It scrolls by whole rows, since a float cannot count the pixels of millions of them.
#pragma once

#include "ui/window/widgets/box.h"

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace reticle::window {

struct TableColumn {
    std::string title;
    float width = 0;
    ImU32 colour = 0;
};

class DataTable {
public:
    struct Contents {
        std::string name;                     // Rows are reported as NAME.ROW.
        std::span<const TableColumn> columns; // The first stays in view.
        uint64_t rows = 0;
        std::optional<uint64_t> selected;
        std::function<void(uint64_t row, size_t column, const Box& cell)> drawCell;
        std::optional<size_t> sortedBy; // With it, the titles take clicks.
    };

    struct Response {
        std::optional<uint64_t> hovered;
        bool clicked = false;
        std::optional<size_t> clickedTitle;
    };

    Response draw(Box box, const Contents& contents);

    uint64_t firstRow() const { return static_cast<uint64_t>(row_); }
    void scrollTo(uint64_t row) { row_ = static_cast<double>(row); }

private:
    // The row's cells, or the titles if there is no row. Gives the column under the mouse.
    std::optional<size_t> drawLine(Box line, const Contents& contents, std::optional<uint64_t> row) const;

    double row_ = 0;
    double across_ = 0; // In pixels.
};

} // namespace reticle::window
