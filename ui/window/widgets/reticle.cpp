#include "ui/window/widgets/reticle.h"

#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

#include <cstring>

namespace reticle::window {
namespace {

constexpr int magnifiedReach = 6; // Pixels on each side of the centre.
constexpr int circleSegments = 64;

void drawMagnifiedPixels(ImDrawList& list, ImVec2 centre, float radius, float cell, const Preview& preview,
                         int x, int y) {
    for (int down = -magnifiedReach; down <= magnifiedReach; ++down) {
        for (int across = -magnifiedReach; across <= magnifiedReach; ++across) {
            const ImVec2 offset(static_cast<float>(across) * cell, static_cast<float>(down) * cell);
            const Box box = boxAround(centre + offset, {cell, cell});
            // A disc of the pixel's colour, seen only through the pixel's square.
            list.PushClipRect(box.min, box.max);
            const ImU32 colour = screenColourAt(preview, x + across, y + down);
            if (std::hypot(offset.x, offset.y) + cell < radius)
                list.AddRectFilled(box.min, box.max, colour);
            else
                list.AddCircleFilled(centre, radius, colour, circleSegments);
            list.PopClipRect();
        }
    }
}

void drawReadout(ImDrawList& list, ImVec2 centre, float radius, const std::string& text) {
    const FontScope font(theme().fonts.code);
    const ImVec2 padding(px(10), px(6));
    const ImVec2 size = sizeOf(text) + padding * 2;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float below = centre.y + radius + px(10);
    const ImVec2 corner =
        snapped({std::max(std::min(centre.x - size.x / 2, screen.x - size.x - px(4)), px(4)),
                 below + size.y < screen.y ? below : centre.y - radius - px(10) - size.y});
    list.AddRectFilled(corner, corner + size, faded(theme().ground, 0.94F), px(7));
    list.AddText(corner + padding, theme().text, text.c_str());
    report("magnifier", {corner, corner + size}, text);
}

} // namespace

void drawReticle(ImVec2 centre, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // A dark outline keeps it visible on any picture.
    for (const auto& [ink, thickness] : {std::pair(faded(rgb(0), 0.55F), 4.0F), std::pair(colour, 1.7F)}) {
        list.AddCircle(centre, px(11), ink, circleSegments, thickness * theme().scale);
        for (const ImVec2 way : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)}) {
            list.PathLineTo(centre + way * px(5));
            list.PathLineTo(centre + way * px(18));
            strokePath(list, ink, thickness * theme().scale);
        }
    }
}

void drawMagnifier(ImVec2 centre, const Preview& preview, int x, int y) {
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const float cell = px(11);
    const float radius = cell * (magnifiedReach + 0.4F);
    centre = snapped(centre);
    list.AddCircleFilled(centre, radius + px(4), faded(rgb(0), 0.45F), circleSegments);
    list.AddCircleFilled(centre, radius, theme().panel, circleSegments);
    drawMagnifiedPixels(list, centre, radius, cell, preview, x, y);
    list.AddCircle(centre, radius, theme().text, circleSegments, px(2));
    const Box middle = boxAround(centre, {cell, cell});
    for (const auto& [ink, growth] : {std::pair(rgb(0), px(2)), std::pair(rgb(0xFFFFFF), px(1))}) {
        const Box outline = middle.inset(-growth, -growth);
        strokeRectangle(list, outline.min, outline.max, ink, 0, px(1));
    }
    drawReadout(list, centre, radius,
                fmt::format("x {}  y {}\n{}", x, y, channelsText(*preview.rendering.picture, x, y)));
}

ImU32 screenColourAt(const Preview& preview, int x, int y) {
    const Picture& picture = *preview.rendering.picture;
    if (static_cast<uint32_t>(x) >= picture.width || static_cast<uint32_t>(y) >= picture.height)
        return theme().panel;
    ImU32 colour = 0;
    std::memcpy(&colour, &preview.rgba8[(size_t{picture.width} * y + x) * sizeof colour], sizeof colour);
    return colour | IM_COL32_A_MASK;
}

std::string channelsText(const Picture& picture, int x, int y) {
    const FormatInfo& format = formatInfo(picture.format);
    const std::array<double, 4> channels = pixelAt(picture, x, y);
    std::string text;
    for (size_t i = 0; i < std::min<size_t>(format.channels, channels.size()); ++i) {
        const double size = std::abs(channels[i]);
        text += i > 0 ? "  " : "";
        if (std::isnan(size))
            text += "NaN";
        else if (format.isInteger())
            text += fmt::format("{:.0f}", channels[i]);
        else if (size == 0 || (size >= 0.001 && size < 1000))
            text += fmt::format("{:.3f}", channels[i]);
        else
            text += fmt::format("{:.3g}", channels[i]);
    }
    return text;
}

} // namespace reticle::window
