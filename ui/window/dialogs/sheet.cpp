#include "ui/window/dialogs/sheet.h"

#include "ui/window/platform/input.h"

namespace reticle::window {

bool drawSheet(const char* id, float width, std::optional<float> top, const std::function<bool()>& contents) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(id))
        ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos({screen.x / 2, top.value_or(screen.y / 2)}, ImGuiCond_Always,
                            {0.5F, top ? 0 : 0.55F});
    ImGui::SetNextWindowSize({std::min(width, screen.x - px(24)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, top ? ImVec2(px(12), px(12)) : ImVec2(px(20), px(18)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.0F);
    const bool isShown =
        ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!isShown)
        return true;
    const bool stays = contents();
    if (!stays)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return stays;
}

void sheetTitle(std::string_view text) {
    const FontScope font(theme().fonts.strong);
    wrappedLabel(text);
}

bool moveByKeys(int key, int& selected, size_t count) {
    const int distance = key == GLFW_KEY_DOWN        ? 1
                         : key == GLFW_KEY_UP        ? -1
                         : key == GLFW_KEY_PAGE_DOWN ? 10
                         : key == GLFW_KEY_PAGE_UP   ? -10
                                                     : 0;
    if (distance == 0 || count == 0)
        return false;
    selected = std::clamp(selected + distance, 0, static_cast<int>(count) - 1);
    return true;
}

void scrollToRow(int row) {
    const float top = px(22) * static_cast<float>(row);
    const float least = std::min(top + px(22) - ImGui::GetWindowHeight(), top);
    ImGui::SetScrollY(std::max(std::clamp(ImGui::GetScrollY(), least, top), 0.0F));
}

} // namespace reticle::window
