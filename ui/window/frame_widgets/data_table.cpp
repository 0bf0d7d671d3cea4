#include "ui/window/frame_widgets/data_table.h"

#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/panes.h"

#include <fmt/core.h>

namespace reticle::window {
namespace {

void drawScrollbar(const char* id, const Box& track, Axis axis, double shown, double total,
                   double& position) {
    const double last = std::max(total - shown, 0.0);
    position = std::clamp(position, 0.0, last);
    if (last == 0)
        return;
    const bool across = axis == Axis::Across;
    const float length = across ? track.width() : track.height();
    const float grip = std::max(length * static_cast<float>(shown / total), px(24));
    const float travel = std::max(length - grip, 1.0F);
    hotspot(id, track);
    if (ImGui::IsItemActive()) {
        const ImVec2 mouse = ImGui::GetMousePos() - track.min;
        position = last * std::clamp(((across ? mouse.x : mouse.y) - grip / 2) / travel, 0.0F, 1.0F);
    }
    const auto cut = across ? &Box::cutLeft : &Box::cutTop;
    Box rest = track;
    (rest.*cut)(travel * static_cast<float>(position / last));
    fill((rest.*cut)(grip).inset(px(2), px(2)), ImGui::IsItemHovered() ? theme().faint : theme().hovered,
         px(4));
}

} // namespace

DataTable::Response DataTable::draw(Box box, const Contents& contents) {
    const FontScope font(theme().fonts.code);
    const float rowHeight = px(22);
    const Box bottomTrack = box.cutBottom(px(11));
    Box sideTrack = box;
    box = sideTrack.cutLeft(box.width() - px(11));
    const Box header = box.cutTop(rowHeight + px(2));
    sideTrack.min.y = box.min.y;

    ImGui::PushID(contents.name.c_str());
    const bool sorts = contents.sortedBy && hotspot("titles", header);
    const bool clicked = hotspot("rows", box);
    const bool hovered = ImGui::IsItemHovered();
    if (const ImGuiIO& io = ImGui::GetIO(); hovered) {
        row_ -= io.KeyShift ? 0 : io.MouseWheel * 3;
        across_ -= (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * px(60);
    }
    float width = 0;
    for (const TableColumn& column : contents.columns)
        width += column.width;
    const auto shown = static_cast<uint64_t>(box.height() / rowHeight);
    drawScrollbar("down", sideTrack, Axis::Down, static_cast<double>(shown),
                  static_cast<double>(contents.rows), row_);
    drawScrollbar("across", bottomTrack, Axis::Across, box.width(), width, across_);
    ImGui::PopID();

    const std::optional<size_t> pointedTitle = drawLine(header, contents, std::nullopt);
    fill(Box(header).cutBottom(1), theme().border);
    Response response{.clickedTitle = sorts ? pointedTitle : std::nullopt};
    for (uint64_t row = firstRow(); row < std::min(firstRow() + shown, contents.rows); ++row) {
        const Box line = box.cutTop(rowHeight);
        if (hovered && line.contains(ImGui::GetMousePos()))
            response = {row, clicked};
        if (contents.selected == row)
            fill(line, faded(theme().accent, 0.22F), px(5));
        else if (response.hovered == row || row % 2 == 1)
            fill(line, faded(theme().text, response.hovered == row ? 0.07F : 0.025F));
        drawLine(line, contents, row);
        report(fmt::format("{}.{}", contents.name, row), line);
    }
    return response;
}

std::optional<size_t> DataTable::drawLine(Box line, const Contents& contents,
                                          std::optional<uint64_t> row) const {
    std::optional<size_t> pointed;
    float x = line.min.x;
    for (size_t i = 0; i < contents.columns.size() && x < line.max.x; ++i) {
        const TableColumn& column = contents.columns[i];
        const Box cell = Box{{x, line.min.y}, {x + column.width, line.max.y}}.inset(px(6), 0);
        if (cell.max.x > line.min.x) {
            ImGui::PushClipRect(line.min, line.max, true);
            if (row) {
                contents.drawCell(*row, i, cell);
            } else {
                if (contents.sortedBy == i)
                    fill(cell.inset(-px(4), px(2)), theme().raised, px(4));
                drawText(cell, column.colour, column.title);
                report(fmt::format("{}.title.{}", contents.name, column.title), cell);
            }
            if (line.contains(ImGui::GetMousePos()) && cell.inset(-px(6), 0).contains(ImGui::GetMousePos()))
                pointed = i;
            ImGui::PopClipRect();
        }
        x += column.width;
        if (i == 0) {
            line.cutLeft(column.width);
            x -= static_cast<float>(across_);
        }
    }
    return pointed;
}

} // namespace reticle::window
