// Threads or workgroups as a grid of cells.
#pragma once

#include "ui/window/widgets/box.h"

#include <array>
#include <functional>
#include <optional>
#include <string>

namespace reticle::window {

using Index3 = std::array<int64_t, 3>;
using Extent3 = std::array<uint32_t, 3>;

struct CellLook {
    ImU32 paint = 0; // With none, it is hollow.
    ImU32 ring = 0;
    std::string text;   // Drawn if it fits.
    std::string detail; // For its tooltip.
};

// Cells are numbered x first, in rows as long as the extent's own if that has several and they fit.
class CellGrid {
public:
    // The cells are as large as `room` allows, up to `largest`. Beyond a least size, the grid is higher.
    CellGrid(const Extent3& extent, ImVec2 room, float largest);

    // Gives the cell that is pressed. Cells are reported as ID.NUMBER.
    std::optional<Index3> draw(const char* id, const std::function<CellLook(const Index3&)>& lookOf) const;

private:
    Extent3 extent_;
    int64_t count_ = 0;
    int64_t columns_ = 1;
    float side_ = 0;
};

} // namespace reticle::window
