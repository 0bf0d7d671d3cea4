// The buttons for the menu and the command palette, and the menu itself.
#include "ui/window/shell/actions.h"
#include "ui/window/shell/bars.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

void drawSubmenu(const char* menu, ShellRequests& requests, const Scene* scene) {
    const auto belongs = [&](const Action& action) { return std::string_view(action.menu) == menu; };
    if (std::ranges::none_of(actions(), belongs))
        return;
    const Box row = remainingBox().cutTop(ImGui::GetFontSize());
    report(std::string("menu.") + menu, {row.min, row.min + ImVec2(px(60), ImGui::GetFontSize())});
    if (!ImGui::BeginMenu(menu))
        return;
    for (const Action& action : actions()) {
        if (!belongs(action))
            continue;
        if (ImGui::MenuItem(action.name, keysText(action.keys).c_str(), false, canRun(action, scene)))
            requests.action = action.name;
        report(std::string("menu.") + action.name, lastItemBox());
    }
    ImGui::EndMenu();
}

} // namespace

bool drawMenuButtons(Box& toolbar, const Keystrokes& keys, ShellRequests& requests, const Scene* scene) {
    Box group = toolbar.cutLeft(px(66));
    toolbar.cutLeft(px(6));
    fill(group, theme().panel, px(7));
    ImGui::SetCursorScreenPos(snapped({group.min.x + px(3), group.centre().y - ImGui::GetFrameHeight() / 2}));
    if (iconButton("Menu", Icon::Menu))
        ImGui::OpenPopup("menu");
    tooltip("Menu");
    ImGui::SameLine(0, 0);
    if (iconButton("Command Palette", Icon::Search))
        requests.action = "Command Palette";
    tooltip("Find a command", "Ctrl+P");

    if (!ImGui::IsPopupOpen("menu"))
        return false;
    ImGui::SetNextWindowPos({group.min.x, group.max.y + px(4)});
    ImGui::SetNextWindowSize({px(130), 0});
    if (ImGui::BeginPopup("menu", ImGuiWindowFlags_NoMove)) {
        for (const char* menu : menuNames)
            drawSubmenu(menu, requests, scene);
        if (keys.key == KeyPress{GLFW_KEY_ESCAPE})
            ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    return true;
}

} // namespace reticle::window
