#include "ui/window/panels/common_parts.h"

#include "ui/window/model/value_text.h"
#include "ui/window/values/value_views.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {

Tab countedTab(std::string title, size_t count, ImU32 colour) {
    return {std::move(title), count > 0 ? std::to_string(count) : "", colour};
}

const Inspection* inspectionOrAdvice(Scene& scene, std::string_view title) {
    const Snapshot& snapshot = scene.snapshot();
    if (snapshot.inspection)
        return snapshot.inspection.get();
    if (snapshot.outdated())
        emptyState(title, "Fix the error in the source, then pick a pixel or a thread.");
    else if (snapshot.source && !snapshot.source->draws)
        emptyState(title, "Choose a thread, then press Debug.");
    else
        emptyState(title, "Pick a pixel in the picture, then press Debug.");
    return nullptr;
}

void drawMissingResult(Scene& scene) {
    if (scene.snapshot().problem)
        emptyState("Nothing to show yet",
                   "The result appears here as soon as the shader runs. See the message under the source.");
    else
        emptyState("Starting…", "The shader is being compiled and run.");
}

void drawOutdatedBadge(Scene& scene, const Box& result) {
    if (!scene.snapshot().problem)
        return;
    constexpr std::string_view text = "Last good result";
    const ImVec2 corner(result.max.x - sizeOf(text).x - px(48), result.min.y + px(8));
    Box badge{corner, {result.max.x - px(8), corner.y + px(24)}};
    report("outdated", badge, text);
    fill(badge, faded(theme().ground, 0.88F), px(12));
    drawIcon(Icon::Alert, badge.cutLeft(px(28)).centre(), theme().warning);
    drawText(badge, theme().warning, text);
}

ValueTree variableTree(Scene& scene, std::string section) {
    ValueTree tree{std::move(section), [&workspace = scene.workspace](const std::string& expression) {
                       if (ImGui::MenuItem("Watch"))
                           workspace.addWatch(expression);
                       if (ImGui::MenuItem("Stop when it changes"))
                           workspace.marks().put({.watched = expression});
                   }};
    offerInsights(scene, tree);
    return tree;
}

bool removeButton(Box& row, const std::string& name) {
    const Box box{{row.max.x - px(20), row.min.y}, row.max};
    row.max.x = box.min.x - px(4);
    // It lies over the row's own item, which has taken the mouse.
    const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         box.contains(ImGui::GetMousePos());
    drawIcon(Icon::Close, box.centre(), hovered ? theme().error : theme().faint);
    report("remove." + name, box);
    return hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void startDebugging(Scene& scene, const Target& target) {
    if (scene.snapshot().outdated())
        return;
    scene.workspace.pick(target);
    scene.focus = Focus::Source;
}

void drawDebugButton(Scene& scene, const std::optional<Target>& target) {
    const bool outdated = scene.snapshot().outdated();
    alignRight(buttonWidth("Debug"));
    if (primaryButton("Debug", target && !outdated))
        startDebugging(scene, *target);
    if (outdated)
        tooltip("Fix the error in the source first");
    else
        tooltip(target ? describe(*target) + ": step through its source"
                       : "Press on the picture to pick a pixel first");
}

void drawThreadBar(Scene& scene, const ThreadGrid& grid) {
    std::optional<Target>& aim = scene.workspace.aim;
    if (!aim || aim->kind != Target::Kind::Thread)
        aim = Target{Target::Kind::Thread};
    drawThreadBar(scene, grid, *aim);
}

void drawThreadBar(Scene& scene, const ThreadGrid& grid, Target& thread) {
    ImGui::AlignTextToFramePadding();
    label("Thread", theme().muted);
    for (size_t axis = 0; axis < 3; ++axis) {
        const int64_t last = std::max<int64_t>(int64_t{grid.groups[axis]} * grid.groupSize[axis], 1) - 1;
        const std::string name = std::string("thread.") + "xyz"[axis];
        ImGui::SameLine();
        ImGui::SetNextItemWidth(px(64));
        ImGui::BeginDisabled(last == 0);
        ImGui::InputScalar(("##" + name).c_str(), ImGuiDataType_S64, &thread.id[axis]);
        ImGui::EndDisabled();
        thread.id[axis] = std::clamp<int64_t>(thread.id[axis], 0, last);
        tooltip(fmt::format("gl_GlobalInvocationID.{}, from 0 to {}", "xyz"[axis], last));
        report("field." + name, lastItemBox(), std::to_string(thread.id[axis]));
    }
    drawDebugButton(scene, thread);
}

} // namespace reticle::window
