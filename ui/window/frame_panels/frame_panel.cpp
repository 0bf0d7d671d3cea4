#include "ui/window/frame_panels/frame_panel.h"

namespace reticle::window {
namespace {

void drawResourceName(Box box, const TreeRow& resource) {
    box.min.x = drawText(box, theme().text, titleOf(resource)) + px(8);
    if (titleOf(resource) != resource.name)
        drawText(box, theme().muted, resource.name);
}

} // namespace

bool drawFailure(const std::string& error) {
    Box room = remainingBox();
    emptyState("Cannot show this", error);
    const ImVec2 size(buttonWidth("Try Again"), ImGui::GetFrameHeight());
    ImGui::SetCursorScreenPos(boxAround(room.cutBottom(size.y * 2).centre(), size).min);
    return button("Try Again");
}

void drawResourceChoice(Scene& scene, const std::vector<TreeRow>& resources, const TreeRow& chosen) {
    const Box field = remainingBox().cutTop(ImGui::GetFrameHeight()).cutLeft(px(210));
    if (hotspot("resource", field))
        ImGui::OpenPopup("resources");
    fill(field, ImGui::IsItemHovered() ? theme().hovered : theme().raised, px(5));
    Box inside = field.inset(px(8), 0);
    drawResourceName(inside.cutLeft(inside.width() - px(14)), chosen);
    drawIcon(Icon::Open, inside.centre(), theme().muted);
    report("resource", field, titleOf(chosen));

    ImGui::SetNextWindowPos({field.min.x, field.max.y + px(2)});
    ImGui::SetNextWindowSizeConstraints({px(300), 0}, {px(300), px(400)});
    if (!ImGui::BeginPopup("resources"))
        return;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(resources.size()), px(22));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const TreeRow& resource = resources[i];
            if (listRow(std::to_string(i).c_str(), &resource == &chosen)) {
                scene.workspace.selection.path = resource.path;
                ImGui::CloseCurrentPopup();
            }
            drawResourceName(lastItemBox(), resource);
            report("resource." + titleOf(resource), lastItemBox());
        }
    }
    ImGui::EndPopup();
}

std::optional<Target> steppedTarget(const Scene& scene) {
    const Inspection* inspection = scene.snapshot().inspection.get();
    return inspection != nullptr ? std::optional(inspection->target) : std::nullopt;
}

} // namespace reticle::window
