// Errors, warnings and notices. A click goes to the line.
#include "ui/window/model/value_text.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

class ProblemsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const Snapshot& snapshot = scene.snapshot();
        return countedTab("Problems", snapshot.diagnostics().size(),
                          snapshot.problem ? theme().error : theme().warning);
    }

    void draw(Scene& scene) override {
        const std::vector<Diagnostic> diagnostics = scene.snapshot().diagnostics();
        if (diagnostics.empty())
            emptyState("No problems", "Edit the source, and any errors appear here as you type.");
        for (const Diagnostic& diagnostic : diagnostics) {
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            drawIcon(diagnostic.isError ? Icon::Alert : Icon::Info,
                     corner + ImVec2(px(8), ImGui::GetFontSize() / 2),
                     diagnostic.isError ? theme().error : theme().warning);
            ImGui::SetCursorScreenPos(corner + ImVec2(px(24), 0));
            const std::string place = briefPlace(diagnostic.file, diagnostic.line);
            wrappedLabel(place.empty() ? diagnostic.message : place + "  " + diagnostic.message);
            if (ImGui::IsItemHovered() && !place.empty())
                ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (ImGui::IsItemClicked())
                scene.workspace.reveal(diagnostic.file, diagnostic.line);
        }
    }
};

} // namespace

std::unique_ptr<Panel> makeProblemsPanel() {
    return std::make_unique<ProblemsPanel>();
}

} // namespace reticle::window
