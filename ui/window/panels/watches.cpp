// Expressions that are evaluated again at every stop.
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

#include <utility>

namespace reticle::window {
namespace {

const Evaluation* watchIn(const std::shared_ptr<const Inspection>& inspection,
                          const std::string& expression) {
    if (!inspection)
        return nullptr;
    const auto found = std::ranges::find(inspection->watches, expression, &Evaluation::expression);
    return found == inspection->watches.end() ? nullptr : &*found;
}

void drawWatch(const Snapshot& snapshot, const std::string& expression) {
    const Evaluation* now = watchIn(snapshot.inspection, expression);
    if (now != nullptr && now->value) {
        const Evaluation* before = watchIn(snapshot.previous, expression);
        Value value = *now->value;
        value.name = expression;
        ValueTree{"watch"}.draw(value, before != nullptr && before->value ? &*before->value : nullptr);
        return;
    }
    const std::string reason = now != nullptr ? now->error : "has a value while debugging";
    listRow("unavailable");
    tooltip(reason);
    Box box = lastItemBox();
    report("watch." + expression, box, reason);
    box.cutLeft(px(16));
    {
        const FontScope font(theme().fonts.code);
        box.min.x = drawText(box, theme().muted, expression) + px(12);
    }
    drawText(box, theme().comment, reason);
}

class WatchesPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        return countedTab("Watches", scene.workspace.watches().size(), theme().faint);
    }

    void draw(Scene& scene) override {
        if (textField("watch", "Add an expression", typed_, -1))
            scene.workspace.addWatch(std::exchange(typed_, {}));
        const std::vector<std::string> watches = scene.workspace.watches();
        if (watches.empty())
            emptyState("No watches",
                       "Type any GLSL expression above, such as length(p.xy), and press Enter.");
        for (const std::string& expression : watches) {
            Box row{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImVec2(px(20), px(22))};
            if (removeButton(row, expression))
                scene.workspace.removeWatch(expression);
            ImGui::PushID(expression.c_str());
            ImGui::Indent(px(24));
            drawWatch(scene.snapshot(), expression);
            ImGui::Unindent(px(24));
            ImGui::PopID();
        }
    }

private:
    std::string typed_;
};

} // namespace

std::unique_ptr<Panel> makeWatchesPanel() {
    return std::make_unique<WatchesPanel>();
}

} // namespace reticle::window
