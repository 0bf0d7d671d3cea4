#include "ui/window/compute/words_image.h"

#include "ui/window/panels/common_parts.h"
#include "ui/window/platform/imgui_version.h"

namespace reticle::window {

void WordsImage::upload(const WordsView& view) {
    texture_.upload(view.columns, view.rows, std::as_bytes(std::span(view.paints)));
}

std::optional<size_t> WordsImage::draw(Box room, const WordsView& view) {
    Box caption = room.cutBottom(ImGui::GetFontSize() + px(4));
    const std::string range = view.plot.range.text();
    caption.min.x = caption.centre().x - sizeOf(range).x / 2;
    drawText(caption, theme().muted, range);
    const ImVec2 size(static_cast<float>(view.columns), static_cast<float>(view.rows));
    float zoom = std::max(std::min((room.width() - px(4)) / size.x, (room.height() - px(4)) / size.y), 1e-3F);
    zoom = zoom > 4 ? std::floor(zoom) : zoom;
    const Box box = boxAround(room.centre(), snapped(size * zoom));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    fill(box, faded(theme().text, 0.05F));
    list.AddImage(texture_.idAtZoom(zoom), box.min, box.max);
    // Where everything was written, outlines would only hide it.
    for (size_t i = 0; view.written.size() < view.elements() && i < view.written.size(); ++i) {
        const size_t row = view.written[i] / view.columns;
        const ImVec2 corner =
            box.min +
            ImVec2(static_cast<float>(view.written[i] % view.columns), static_cast<float>(row)) * zoom;
        strokeRectangle(list, corner, corner + ImVec2(1, 1) * std::max(zoom, px(3)), theme().changed, 0,
                        px(zoom > 8 ? 2 : 1));
    }
    const bool clicked = hotspot("image", box);
    report("memory.image", box, range);
    const ImVec2 place = (ImGui::GetMousePos() - box.min) * (1 / zoom);
    if (!ImGui::IsItemHovered() || !box.contains(ImGui::GetMousePos()))
        return std::nullopt;
    const size_t element = static_cast<size_t>(place.y) * view.columns + static_cast<size_t>(place.x);
    if (element >= view.elements())
        return std::nullopt;
    tooltip(view.elementText(element));
    return clicked ? std::optional(element) : std::nullopt;
}

} // namespace reticle::window
