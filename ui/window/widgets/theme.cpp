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

Theme lightTheme() {
    return {.isLight = true,
            .ground = rgb(0xE6E9EE),
            .panel = rgb(0xFFFFFF),
            .raised = rgb(0xF3F5F8),
            .hovered = rgb(0xD9DEE6),
            .border = rgb(0xDFE3EA),
            .text = rgb(0x1B2029),
            .muted = rgb(0x555F70),
            .faint = rgb(0x8891A1),
            .accent = rgb(0x1F6BE0),
            .current = rgb(0x12874A),
            .changed = rgb(0xB85C00),
            .warning = rgb(0x9A6400),
            .error = rgb(0xCE2B2B),
            .keyword = rgb(0xB3207A),
            .type = rgb(0x0A7189),
            .function = rgb(0x6540C9),
            .number = rgb(0x856A00),
            .string = rgb(0xBE3D1E),
            .directive = rgb(0xAD5200),
            .comment = rgb(0x6A7588),
            .punctuation = rgb(0x4A5363)};
}

} // namespace

void installTheme(float scale, bool isLight) {
    const bool keepsFonts = installedTheme.fonts.text != nullptr && installedTheme.scale == scale;
    const Fonts fonts = keepsFonts ? installedTheme.fonts : loadFonts(scale);
    installedTheme = isLight ? lightTheme() : Theme();
    installedTheme.fonts = fonts;
    installedTheme.scale = scale;
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    if (isLight)
        ImGui::StyleColorsLight(&style);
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
