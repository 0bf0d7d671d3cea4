// Every breakpoint and watchpoint, to visit, switch off or remove.
#include "ui/window/model/value_text.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

void drawMarkRow(Scene& scene, Mark mark) {
    Workspace& workspace = scene.workspace;
    const std::string place = mark.watched.empty() ? briefPlace(mark.file, mark.line) : mark.watched;
    const std::string error = scene.snapshot().errorOf(mark);
    const bool clicked = listRow(std::to_string(mark.id).c_str());
    Box box = lastItemBox();
    report("breakpoint." + place, box, error.empty() ? mark.condition : error);
    if (removeButton(box, place))
        workspace.marks().remove(mark.id);

    const Box dot = box.cutLeft(px(22));
    const ImU32 colour = !mark.enabled ? theme().faint : error.empty() ? theme().accent : theme().error;
    ImGui::GetWindowDrawList()->AddCircleFilled(dot.centre(), px(5), colour);
    if (dot.contains(ImGui::GetMousePos())) {
        tooltip(mark.enabled ? "Switch off" : "Switch on");
        mark.enabled = mark.enabled != clicked;
        if (clicked)
            workspace.marks().put(mark);
    } else if (clicked) {
        workspace.reveal(mark.file, mark.line);
    } else if (!error.empty()) {
        tooltip(error);
    }

    box.min.x = drawText(box, mark.enabled ? theme().text : theme().muted, place) + px(8);
    if (!error.empty())
        drawText(box, theme().error, error);
    else if (!mark.watched.empty())
        drawText(box, theme().muted, "changes");
    else if (!mark.condition.empty())
        drawText(box, theme().muted, "if " + mark.condition);
}

class BreakpointsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        return countedTab("Breakpoints", scene.workspace.marks().all().size(), theme().faint);
    }

    void draw(Scene& scene) override {
        const std::vector<Mark> marks = scene.workspace.marks().all();
        if (marks.empty())
            emptyState("No breakpoints",
                       "Click a line number to add one. Right-click it to give a condition.");
        for (const Mark& mark : marks)
            drawMarkRow(scene, mark);
    }
};

} // namespace

std::unique_ptr<Panel> makeBreakpointsPanel() {
    return std::make_unique<BreakpointsPanel>();
}

} // namespace reticle::window
