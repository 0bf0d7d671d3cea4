#include "ui/window/widgets/theme.h"

#include <utility>

namespace reticle::window {
namespace {

Theme installedTheme;

void setStyleColours(ImGuiStyle& style, const Theme& t) {
    const std::pair<ImGuiCol, ImU32> colours[] = {
        {ImGuiCol_Text, t.text},
        {ImGuiCol_TextDisabled, t.faint},
        {ImGuiCol_TextSelectedBg, faded(t.accent, 0.4F)},
        {ImGuiCol_MenuBarBg, t.ground},
        {ImGuiCol_WindowBg, t.panel},
        {ImGuiCol_PopupBg, t.raised},
        {ImGuiCol_ModalWindowDimBg, faded(t.ground, 0.6F)},
        {ImGuiCol_Border, t.hovered},
        {ImGuiCol_Separator, t.border},
        {ImGuiCol_FrameBg, t.ground},
        {ImGuiCol_FrameBgHovered, t.raised},
        {ImGuiCol_FrameBgActive, t.raised},
        {ImGuiCol_Button, t.hovered},
        {ImGuiCol_ButtonHovered, faded(t.faint, 0.8F)},
        {ImGuiCol_ButtonActive, t.faint},
        {ImGuiCol_Header, faded(t.accent, 0.25F)},
        {ImGuiCol_HeaderHovered, faded(t.text, 0.06F)},
        {ImGuiCol_HeaderActive, faded(t.text, 0.1F)},
        {ImGuiCol_CheckMark, t.accent},
        {ImGuiCol_SliderGrab, t.muted},
        {ImGuiCol_SliderGrabActive, t.accent},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, t.hovered},
        {ImGuiCol_ScrollbarGrabHovered, t.faint},
        {ImGuiCol_ScrollbarGrabActive, t.muted},
        {ImGuiCol_TableHeaderBg, t.panel},
        {ImGuiCol_TableBorderLight, t.border},
        {ImGuiCol_TableBorderStrong, t.border},
        {ImGuiCol_TableRowBgAlt, faded(t.text, 0.025F)},
    };
    for (const auto& [role, colour] : colours)
        style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
}

} // namespace

void installTheme(float scale) {
    installedTheme = {.fonts = loadFonts(scale), .scale = scale};
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {6, 2};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 7;
    style.FrameRounding = style.GrabRounding = 5;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    setStyleColours(style, installedTheme);
}

const Theme& theme() {
    return installedTheme;
}

} // namespace reticle::window
