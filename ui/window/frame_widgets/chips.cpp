#include "ui/window/frame_widgets/chips.h"

namespace reticle::window {

float chipWidth(std::string_view text) {
    return sizeOf(text).x + px(18);
}

bool chip(const std::string& name, std::string_view text, bool on, ImU32 colour) {
    const bool clicked = ImGui::InvisibleButton(name.c_str(), {chipWidth(text), ImGui::GetFrameHeight()});
    Box box = lastItemBox();
    const bool hovered = ImGui::IsItemHovered();
    fill(box, on ? faded(colour, hovered ? 0.45F : 0.35F) : faded(theme().text, hovered ? 0.1F : 0.04F),
         px(5));
    report(name, box, on ? "on" : "off");
    box.cutLeft(px(9));
    drawText(box, on || hovered ? theme().text : theme().muted, text);
    return clicked;
}

bool link(const std::string& name, Box& box, std::string_view text, bool on) {
    const Box own = box.cutLeft(sizeOf(text).x + px(8));
    const bool clicked = hotspot(name.c_str(), own);
    if (on || ImGui::IsItemHovered())
        fill(own, faded(on ? theme().current : theme().accent, 0.22F), px(4));
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    drawText({own.min + ImVec2(px(4), 0), own.max}, on ? theme().current : theme().type, text);
    report(name, own, text);
    return clicked;
}

void stepper(const char* name, uint32_t& value, uint32_t count) {
    if (count > 1) {
        ImGui::SameLine(0, px(14));
        caption(name);
        const std::string id = name;
        if (chip("less." + id, "−", false) && value > 0)
            --value;
        ImGui::SameLine(0, px(2));
        ImGui::SetNextItemWidth(sizeOf(std::to_string(count)).x + px(20));
        ImGui::InputScalar(("##" + id).c_str(), ImGuiDataType_U32, &value);
        tooltip("From 0 to " + std::to_string(count - 1));
        report("field." + id, lastItemBox(), std::to_string(value));
        ImGui::SameLine(0, px(2));
        if (chip("more." + id, "+", false))
            ++value;
    }
    value = std::min(value, std::max(count, 1U) - 1);
}

void drawDetail(const Box& box, ImU32 colour, std::string_view text) {
    while (!text.empty() && sizeOf(text).x > box.width()) {
        const size_t comma = text.rfind(", ");
        text = text.substr(0, comma == std::string_view::npos ? 0 : comma);
    }
    drawText(box, colour, text);
}

void caption(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    label(text, theme().muted);
    ImGui::SameLine(0, px(6));
}

} // namespace reticle::window
