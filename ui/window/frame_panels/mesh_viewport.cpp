#include "ui/window/frame_panels/mesh_viewport.h"

#include "ui/window/frame_widgets/pan_zoom.h"
#include "ui/window/widgets/controls.h"

#include <utility>

namespace reticle::window {

void MeshViewport::upload(const MeshStudy& study, const MeshShape& shape) {
    canvas_.upload(study, shape);
    searched_.reset();
}

void MeshViewport::steer() {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 drag = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / box_.height();
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
        io.KeyShift ? orbit_.slide(drag) : orbit_.turn(drag);
    if (ImGui::IsItemHovered())
        orbit_.approach(io.MouseWheel);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
        orbit_ = home_;
}

MeshViewport::Response MeshViewport::draw(const Box& box, const MeshShape& shape) {
    box_ = box;
    if (box.width() < 1 || box.height() < 1)
        return {};
    const bool clicked = clickedInPlace(hotspot(name_, box));
    steer();
    canvas_.draw(box, shape, orbit_);
    report(std::string("mesh.") + name_, box);
    toClip_ = orbit_.projection(box.width() / box.height()) * orbit_.view(shape);
    if (!ImGui::IsItemHovered() || ImGui::IsMouseDragging(ImGuiMouseButton_Left))
        return {};
    const glm::vec2 size(box.width(), box.height());
    const ImVec2 mouse = ImGui::GetMousePos() - box.min;
    const std::pair search(glm::vec2(mouse.x, mouse.y) / size, toClip_);
    if (std::exchange(searched_, search) != search)
        found_ = vertexNear(shape, toClip_, search.first, px(10) / size);
    return {found_, clicked};
}

void MeshViewport::mark(const MeshShape& shape, uint32_t vertex, ImU32 colour) const {
    const auto seen = vertex < shape.points.size() ? projected(toClip_, shape.points[vertex]) : std::nullopt;
    if (!seen)
        return;
    const ImVec2 centre = box_.min + ImVec2(seen->x * box_.width(), seen->y * box_.height());
    if (!box_.contains(centre))
        return;
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, px(6), theme().ground);
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, px(4), colour);
    report(std::string("mark.") + name_, boxAround(centre, {px(8), px(8)}), std::to_string(vertex));
}

} // namespace reticle::window
