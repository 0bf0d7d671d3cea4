#include "ui/window/widgets/panes.h"

#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

float naturalWidth(const Tab& tab) {
    return sizeOf(tab.title).x + px(22) + (tab.badge.empty() ? 0 : sizeOf(tab.badge).x + px(6));
}

bool drawTab(const Tab& tab, const Box& box, bool selected) {
    const bool clicked = hotspot("tab", box);
    const bool lit = selected || ImGui::IsItemHovered();
    Box inside = box.inset(std::min(px(10), box.width() / 8), 0);
    if (selected)
        fill(Box(inside).cutBottom(px(2)), theme().accent, px(1));
    const float right = inside.max.x;
    inside.max.x -= tab.badge.empty() ? 0 : sizeOf(tab.badge).x + px(6);
    inside.min.x = drawText(inside, lit ? theme().text : theme().muted, tab.title) + px(6);
    inside.max.x = right + px(10);
    drawText(inside, tab.badgeColour, tab.badge);
    if (box.width() < naturalWidth(tab) - 1)
        tooltip(tab.title);
    report("tab." + tab.title, box, tab.badge);
    return clicked;
}

} // namespace

Pane::Pane(const char* id, const Box& box, ImVec2 padding, bool scrolls) {
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                       ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                                       ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;
    constexpr ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    // A pane that holds others stays behind them.
    const bool isWholeWindow = box.height() >= ImGui::GetIO().DisplaySize.y;
    ImGui::SetNextWindowPos(box.min);
    ImGui::SetNextWindowSize({std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(id, nullptr,
                 fixed | (scrolls ? 0 : still) |
                     (isWholeWindow ? ImGuiWindowFlags_NoBringToFrontOnFocus : 0));
    ImGui::PopStyleVar();
}

Pane::~Pane() {
    ImGui::End();
}

std::pair<Box, Box> split(const char* id, const Box& box, Axis axis, float& share) {
    const bool across = axis == Axis::Across;
    const float length = std::max(across ? box.width() : box.height(), 1.0F);
    const float least = std::min(px(across ? 240 : 90) / length, 0.5F);
    const auto cut = across ? &Box::cutLeft : &Box::cutTop;
    Box second = box;
    const Box first = (second.*cut)(std::round(std::clamp(share, least, 1 - least) * length) - px(3));
    const Box gap = (second.*cut)(px(6));

    hotspot(id, gap);
    if (ImGui::IsItemActive()) {
        const ImVec2 mouse = ImGui::GetMousePos() - box.min;
        share = std::clamp((across ? mouse.x : mouse.y) / length, least, 1 - least);
    }
    if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        fill(gap.inset(px(2), px(2)), theme().accent, px(1));
    }
    report(std::string("splitter.") + id, gap);
    return {first, second};
}

std::optional<size_t> tabbedCard(const char* id, Box& box, std::span<const Tab> tabs, size_t selected) {
    fill(box, theme().panel, px(8));
    Box strip = box.cutTop(px(32));
    fill(Box(strip).cutBottom(1), theme().border);
    strip = strip.inset(px(3), 0);

    // When room is short, the selected tab keeps its width and the others give way.
    float others = 0;
    for (size_t i = 0; i < tabs.size(); ++i)
        others += i == selected ? 0 : naturalWidth(tabs[i]);
    const float room = strip.width() - (selected < tabs.size() ? naturalWidth(tabs[selected]) : 0);
    const float squeeze = std::clamp(room / std::max(others, 1.0F), 0.0F, 1.0F);

    std::optional<size_t> clicked;
    ImGui::PushID(id);
    for (size_t i = 0; i < tabs.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (drawTab(tabs[i], strip.cutLeft(naturalWidth(tabs[i]) * (i == selected ? 1 : squeeze)),
                    i == selected))
            clicked = i;
        ImGui::PopID();
    }
    ImGui::PopID();
    return clicked;
}

} // namespace reticle::window
