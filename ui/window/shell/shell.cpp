#include "ui/window/shell/shell.h"

#include "ui/window/model/value_text.h"
#include "ui/window/shell/actions.h"
#include "ui/window/shell/bars.h"
#include "ui/window/widgets/controls.h"

#include <utility>

namespace reticle::window {

std::optional<Clock::time_point> Shell::draw(const Keystrokes& keys) {
    if (ImGui::GetIO().WantTextInput)
        focus_ = Focus::None;
    if (keys.key == KeyPress{GLFW_KEY_Q, GLFW_MOD_CONTROL})
        requestClose();
    const Keystrokes none;
    Scene scene{workspace_, asking_ || camera_.isSheetOpen() ? none : keys, focus_, requests_};
    runChosenAction(scene);

    Box box{{0, 0}, ImGui::GetIO().DisplaySize};
    const Pane pane("window", box, {0, 0}, false);
    box = box.inset(px(6), 0);
    Box toolbar = box.cutTop(px(44)).inset(0, px(6));
    const std::optional<Clock::time_point> cameraDue = camera_.draw(toolbar, keys);
    drawToolbar(scene, toolbar);
    const Box statusBar = box.cutBottom(px(28));
    // A file that has just come into view takes several frames to scroll to its line.
    const Document* document = workspace_.documents().current();
    const bool scrolling =
        document != nullptr && document->lineToReveal && workspace_.selection.view == View::Source;
    layout_.draw(scene, box);
    const std::optional<Clock::time_point> due = drawStatusBar(scene, statusBar);
    drawCloseQuestion(keys);
    if (scrolling || !requests_.action.empty())
        requests_.redrawAt(Clock::now());
    for (const auto& wanted : {due, cameraDue}) {
        if (wanted)
            requests_.redrawAt(*wanted);
    }
    return std::exchange(requests_.redraw, std::nullopt);
}

std::string Shell::unsavedNames() const {
    std::string names;
    for (const Document& document : workspace_.documents().all()) {
        if (document.modified())
            names += (names.empty() ? "" : ", ") + briefPlace(document.name(), 0);
    }
    return names;
}

std::string Shell::title() const {
    return fmt::format("{}{} - Reticle", briefPlace(workspace_.path(), 0),
                       unsavedNames().empty() ? "" : " *");
}

void Shell::requestClose() {
    asking_ = !unsavedNames().empty();
    closed_ = !asking_;
}

void Shell::drawCloseQuestion(const Keystrokes& keys) {
    if (!asking_)
        return;
    if (!ImGui::IsPopupOpen("unsaved"))
        ImGui::OpenPopup("unsaved");
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.6F});
    ImGui::SetNextWindowSize({px(420), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(18)});
    if (ImGui::BeginPopupModal("unsaved", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
        {
            const FontScope font(theme().fonts.strong);
            wrappedLabel(fmt::format("Save the changes to {}?", unsavedNames()));
        }
        wrappedLabel("They are lost if you close without saving.", theme().muted);
        ImGui::Dummy({0, px(8)});
        closed_ = button("Don't Save");
        alignRight(buttonWidth("Keep Editing") + ImGui::GetStyle().ItemSpacing.x + buttonWidth("Save"));
        asking_ = !button("Keep Editing") && keys.key != KeyPress{GLFW_KEY_ESCAPE};
        ImGui::SameLine();
        if (primaryButton("Save") || keys.key == KeyPress{GLFW_KEY_ENTER}) {
            closed_ = workspace_.saveAll();
            asking_ = false;
        }
        if (!asking_)
            ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

} // namespace reticle::window
