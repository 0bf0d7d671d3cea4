// Passes, shaders and functions, each as wide as its share of the estimated cost and below what holds it.
#include "ui/window/profile/profile_panels.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

void drawFlameNode(Scene& scene, const ProfileReport& report, const FlameNode& node, const Box& cell,
                   int depth) {
    ImGui::PushID(&node);
    const std::string share = fmt::format("{:.1f}%", 100 * node.share);
    if (hotspot("node", cell) && node.place)
        scene.workspace.reveal(report.files[node.place->first].name, node.place->second);
    tooltip(fmt::format("{}: an estimated {} of the cost", node.name, share));
    const ImU32 colour = node.place ? theme().directive : depth == 0 ? theme().accent : theme().type;
    fill(cell.inset(0.5F, 1), faded(colour, ImGui::IsItemHovered() ? 0.6F : 0.35F), px(3));
    if (cell.width() > px(30))
        drawText(cell.inset(px(5), 0), theme().text,
                 cell.width() > sizeOf(node.name + share).x + px(22) ? node.name + "  " + share : node.name);
    window::report("flame." + node.name, cell, share);
    ImGui::PopID();
}

// Gives the bottom of the deepest one.
float drawFlameChildren(Scene& scene, const ProfileReport& report, const FlameNode& parent, Box row,
                        int depth) {
    const float scale = row.width() / static_cast<float>(parent.share);
    float bottom = row.min.y;
    for (const FlameNode& child : parent.children) {
        const Box cell = row.cutLeft(scale * static_cast<float>(child.share));
        if (cell.width() < 2)
            break;
        drawFlameNode(scene, report, child, cell, depth);
        const ImVec2 down(0, cell.height());
        bottom = std::max(
            bottom, drawFlameChildren(scene, report, child, {cell.min + down, cell.max + down}, depth + 1));
    }
    return bottom;
}

} // namespace

void drawFlameGraph(Scene& scene, const ProfileReport& report, Box box) {
    drawText(box.cutBottom(px(20)), theme().faint,
             "Widths are estimates. Click a function to see its source.");
    const Pane pane("flame", box, {0, 0}, true);
    if (report.flame.children.empty()) {
        emptyState("No shader ran", "This frame only clears and copies.");
        return;
    }
    Box room = remainingBox();
    const ImVec2 top = room.min;
    const float bottom =
        drawFlameChildren(scene, report, report.flame, {top, {room.max.x, top.y + px(24)}}, 0);
    ImGui::SetCursorScreenPos(top);
    ImGui::Dummy({1, bottom - top.y});
}

} // namespace reticle::window
