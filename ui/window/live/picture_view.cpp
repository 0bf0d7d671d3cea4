#include "ui/window/live/picture_view.h"

#include "ui/window/frame_widgets/pan_zoom.h"
#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/reticle.h"

namespace reticle::window {
namespace {

void drawChannels(const Preview& preview, const Box& cell, int x, int y) {
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(screenColourAt(preview, x, y));
    const bool isBright = 0.3F * ground.x + 0.6F * ground.y + 0.1F * ground.z > 0.5F;
    const std::string channels = channelsText(*preview.rendering.picture, x, y);
    std::string lines;
    for (size_t i = 0; i < channels.size(); ++i)
        lines += channels[i] == ' ' ? (++i, '\n') : channels[i];
    ImGui::GetWindowDrawList()->AddText(boxAround(cell.centre(), sizeOf(lines)).min,
                                        rgb(isBright ? 0 : 0xFFFFFF), lines.c_str());
    report(fmt::format("pixel.{}.{}", x, y), cell, channels);
}

} // namespace

PictureFit PictureView::place(const Picture& picture, const Box& room) {
    const ImVec2 size(static_cast<float>(picture.width), static_cast<float>(picture.height));
    room_ = room;
    fitting_ = std::max(std::min(room.width() / size.x, room.height() / size.y), 1e-3F);
    const float zoom = zoom_.value_or(fitting_);
    const ImVec2 shown = snapped(size * zoom + ImVec2(0.5F, 0.5F));
    shift_ = confinedShift(shift_, shown, room.size());
    return {boxAround(room.centre() + shift_, shown), zoom, size};
}

void PictureView::zoomTo(float zoom, ImVec2 point) {
    const float next = std::clamp(zoom, std::min(fitting_, 1.0F), std::max(px(128), fitting_));
    const ImVec2 anchor = point - room_.centre();
    shift_ = anchor + (shift_ - anchor) * (next / zoom_.value_or(fitting_));
    zoom_ = next;
}

void PictureView::takeMouse(bool wheelZooms) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool isHeld =
        ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
    if (panning_)
        shift_ = shift_ + io.MouseDelta;
    panning_ = isHeld && (panning_ || ImGui::IsItemHovered());
    if (!wheelZooms || !ImGui::IsItemHovered() || io.MouseWheel == 0)
        return;
    const float next = zoom_.value_or(fitting_) * std::pow(1.4F, io.MouseWheel);
    if (io.MouseWheel < 0 && next <= fitting_ * 1.01F)
        fit();
    else
        zoomTo(next, io.MousePos);
}

void PictureView::bringIntoView(ImVec2 point) {
    const Box inside = room_.inset(room_.width() / 8, room_.height() / 8);
    shift_ = shift_ +
             ImVec2(std::clamp(point.x, inside.min.x, inside.max.x),
                    std::clamp(point.y, inside.min.y, inside.max.y)) -
             point;
}

void drawChequers(const Box& box) {
    const int side = static_cast<int>(px(12));
    fill(box, theme().raised);
    for (int y = 0; y < static_cast<int>(box.height()); y += side) {
        for (int x = y / side % 2 * side; x < static_cast<int>(box.width()); x += 2 * side) {
            Box square{box.min + ImVec2(static_cast<float>(x), static_cast<float>(y)), box.max};
            fill(square.cutTop(px(12)).cutLeft(px(12)), theme().hovered);
        }
    }
}

void drawPixelGrid(const Preview& preview, const PictureFit& fit, const Box& room) {
    if (fit.zoom < px(12))
        return;
    const FontScope font(theme().fonts.code);
    const bool showsValues = fit.zoom >= 4.2F * ImGui::GetFontSize();
    const std::array<int64_t, 3> first = fit.nearestPixel(fit.pixelUnder(room.min));
    const std::array<int64_t, 3> last = fit.nearestPixel(fit.pixelUnder(room.max));
    // One of the two shows on any colour.
    const auto rule = [](ImVec2 from, ImVec2 to, ImVec2 across) {
        fill({from, to + across}, faded(rgb(0), 0.22F));
        fill({from + across, to + across * 2}, faded(rgb(0xFFFFFF), 0.1F));
    };
    for (int y = static_cast<int>(first[1]); y <= last[1]; ++y) {
        for (int x = static_cast<int>(first[0]); x <= last[0]; ++x) {
            const Box cell =
                boxAround(fit.centreOf({static_cast<float>(x), static_cast<float>(y)}), {fit.zoom, fit.zoom});
            if (y == first[1] && x > 0)
                rule(cell.min, {cell.min.x, room.max.y}, {1, 0});
            if (x == first[0] && y > 0)
                rule(cell.min, {room.max.x, cell.min.y}, {0, 1});
            if (showsValues)
                drawChannels(preview, cell, x, y);
        }
    }
}

} // namespace reticle::window
