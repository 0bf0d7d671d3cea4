#include "ui/window/frame_widgets/pan_zoom.h"

#include "ui/window/widgets/controls.h"

namespace reticle::window {

bool clickedInPlace(bool released) {
    const ImVec2 drag = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    return released && drag.x == 0 && drag.y == 0;
}

ImVec2 confinedShift(ImVec2 shift, ImVec2 size, ImVec2 room) {
    const ImVec2 slack(std::max(size.x - room.x, 0.0F) / 2, std::max(size.y - room.y, 0.0F) / 2);
    return {std::clamp(shift.x, -slack.x, slack.x), std::clamp(shift.y, -slack.y, slack.y)};
}

Box PanZoom::place(const char* id, const Box& room, ImVec2 size) {
    const ImGuiIO& io = ImGui::GetIO();
    const float fitting = std::max(std::min(room.width() / size.x, room.height() / size.y), 1e-4F);
    clicked_ = clickedInPlace(hotspot(id, room));
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
        shift_ = shift_ + io.MouseDelta;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const float most = std::max(px(64) / fitting, 1.0F);
        const float next = std::clamp(magnification_ * std::pow(1.25F, io.MouseWheel), 1.0F, most);
        // What is under the mouse stays there.
        const ImVec2 mouse = io.MousePos - room.centre();
        shift_ = mouse + (shift_ - mouse) * (next / magnification_);
        magnification_ = next;
    }
    const ImVec2 shown = size * (fitting * magnification_);
    shift_ = confinedShift(shift_, shown, room.size());
    return boxAround(room.centre() + shift_, shown);
}

} // namespace reticle::window
