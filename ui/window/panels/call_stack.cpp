// The calls that led to the current line. A click shows one's line and variables.
#include "ui/window/model/value_text.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

class CallStackPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Call Stack"}; }

    void draw(Scene& scene) override {
        const Inspection* inspection = inspectionOrAdvice(scene, "Not debugging");
        if (inspection == nullptr)
            return;
        if (inspection->frames.empty())
            emptyState("The run has finished", "Step back with Ctrl+F10, or run back with Ctrl+F5.");
        for (size_t i = 0; i < inspection->frames.size(); ++i) {
            const StackFrame& frame = inspection->frames[i];
            const std::string name = fmt::format("frame.{}", i);
            if (listRow(name.c_str(), i == inspection->selectedFrame))
                scene.workspace.selectFrame(i);
            Box box = lastItemBox().inset(px(4), 0);
            report(name, box, frame.function);
            drawText(box.cutLeft(px(20)), i == 0 ? theme().current : theme().faint, std::to_string(i));
            {
                const FontScope font(theme().fonts.code);
                box.min.x = drawText(box, theme().text, frame.function) + px(12);
            }
            const std::string place = briefPlace(frame.file, frame.line);
            box.min.x = std::max(box.min.x, box.max.x - sizeOf(place).x - 1);
            drawText(box, theme().muted, place);
        }
    }
};

} // namespace

std::unique_ptr<Panel> makeCallStackPanel() {
    return std::make_unique<CallStackPanel>();
}

} // namespace reticle::window
