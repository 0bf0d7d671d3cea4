#include "ui/window/compute/cell_grid.h"

#include "ui/window/insight/numbers.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

#include <fmt/core.h>

namespace reticle::window {
namespace {

// The fields under the grids reach the rest.
constexpr double mostCells = 4096;

void drawGridCell(const Box& box, const CellLook& look, bool hovered) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (look.paint != 0)
        fill(box, look.paint, px(2));
    else
        strokeRectangle(list, box.min, box.max, theme().hovered, px(2), 1);
    if (const ImVec2 size = sizeOf(look.text); size.x + px(2) <= box.width() && size.y <= box.height())
        drawText({{box.centre().x - size.x / 2, box.min.y}, box.max + ImVec2(1, 0)}, inkOn(look.paint),
                 look.text);
    if (look.ring != 0 || hovered) {
        strokeRectangle(list, box.min + ImVec2(1, 1), box.max - ImVec2(1, 1), theme().panel, px(2), px(2));
        strokeRectangle(list, box.min - ImVec2(1, 1), box.max + ImVec2(1, 1),
                        look.ring != 0 ? look.ring : theme().muted, px(3), px(2));
    }
}

} // namespace

CellGrid::CellGrid(const Extent3& extent, ImVec2 room, float largest)
    : extent_(extent),
      count_(static_cast<int64_t>(std::min(1.0 * extent[0] * extent[1] * extent[2], mostCells))) {
    const auto sideWith = [&](int64_t columns) {
        const int64_t rows = std::max<int64_t>((count_ + columns - 1) / columns, 1);
        return std::floor(
            std::min({room.x / static_cast<float>(columns), room.y / static_cast<float>(rows), largest}));
    };
    const auto fitting = static_cast<int64_t>(std::max(room.x / px(11), 1.0F));
    if (extent[1] > 1 && extent[0] <= fitting)
        columns_ = std::max(extent[0], 1U);
    else
        for (int64_t columns = 2; columns <= fitting && columns < 2 * count_; columns *= 2)
            columns_ = sideWith(columns) >= sideWith(columns_) ? columns : columns_;
    side_ = std::max(sideWith(columns_), px(11));
}

std::optional<Index3> CellGrid::draw(const char* id,
                                     const std::function<CellLook(const Index3&)>& lookOf) const {
    const ImVec2 origin = ImGui::GetCursorScreenPos() + ImVec2(px(2), 0);
    const int64_t rows = (count_ + columns_ - 1) / columns_;
    hotspot(id, {origin, origin + ImVec2(static_cast<float>(columns_), static_cast<float>(rows)) * side_});
    std::optional<Index3> pressed;
    for (int64_t cell = 0; cell < count_; ++cell) {
        const int64_t row = cell / columns_;
        const ImVec2 corner =
            origin + ImVec2(static_cast<float>(cell % columns_), static_cast<float>(row)) * side_;
        const Box box{corner, corner + ImVec2(side_, side_)};
        if (!ImGui::IsRectVisible(box.min, box.max))
            continue;
        const Index3 index{cell % extent_[0], cell / extent_[0] % extent_[1], cell / extent_[0] / extent_[1]};
        const bool hovered = ImGui::IsItemHovered() && box.contains(ImGui::GetMousePos());
        const CellLook look = lookOf(index);
        drawGridCell({box.min, box.max - ImVec2(px(2), px(2))}, look, hovered);
        report(fmt::format("{}.{}", id, cell), box, look.detail);
        if (hovered)
            tooltip(fmt::format("{}, {}, {}", index[0], index[1], index[2]), look.detail);
        if (hovered && ImGui::IsItemActive())
            pressed = index;
    }
    return pressed;
}

} // namespace reticle::window
