// The shader's inputs, outputs, uniforms, buffers and shared memory, as the picked invocation sees them.
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

class GlobalsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Globals"}; }

    void draw(Scene& scene) override {
        const Inspection* now = inspectionOrAdvice(scene, "No globals yet");
        if (now == nullptr)
            return;
        if (now->globals.empty())
            emptyState("This shader has no globals", "Its own values are under Variables.");
        const Inspection* before = scene.snapshot().previous.get();
        variableTree(scene, "global").draw(now->globals, before != nullptr ? &before->globals : nullptr);
    }
};

} // namespace

std::unique_ptr<Panel> makeGlobalsPanel() {
    return std::make_unique<GlobalsPanel>();
}

} // namespace reticle::window
