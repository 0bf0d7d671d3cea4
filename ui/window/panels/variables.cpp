// The selected frame's variables, with what the last move returned or put out.
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

void drawSectionTitle(const char* title) {
    ImGui::Dummy({1, px(16)});
    drawText({lastItemBox().min, {remainingBox().max.x, lastItemBox().max.y + px(4)}}, theme().comment,
             title);
}

class VariablesPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Variables"}; }

    void draw(Scene& scene) override {
        const Inspection* now = inspectionOrAdvice(scene, "No variables yet");
        if (now == nullptr)
            return;
        const Stop& stop = now->stop;
        const Inspection* before = scene.snapshot().previous.get();
        if (stop.result) {
            drawSectionTitle("Returned");
            ValueTree{"result"}.draw(*stop.result, nullptr, true);
        }
        if (!stop.outputs.empty()) {
            drawSectionTitle("Outputs");
            const bool endedBefore = before != nullptr && !before->stop.outputs.empty();
            ValueTree{"output"}.draw(stop.outputs, endedBefore ? &before->stop.outputs : nullptr);
        }
        if (now->locals.empty()) {
            if (!stop.result && stop.outputs.empty())
                emptyState("No variables here", "Step on with F10, or look under Globals.");
            return;
        }
        if (stop.result || !stop.outputs.empty())
            drawSectionTitle("Variables");
        const bool sameFunction = before != nullptr && before->place().function == now->place().function;
        variableTree(scene, "local").draw(now->locals, sameFunction ? &before->locals : nullptr);
    }
};

} // namespace

std::unique_ptr<Panel> makeVariablesPanel() {
    return std::make_unique<VariablesPanel>();
}

} // namespace reticle::window
