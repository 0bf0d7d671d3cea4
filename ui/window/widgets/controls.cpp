#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

bool labelledButton(const char* name, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(name, {buttonWidth(name), 0});
    ImGui::EndDisabled();
    report(std::string("button.") + name, lastItemBox(), enabled ? "enabled" : "disabled");
    return pressed;
}

int growField(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(data->BufTextLen);
    data->Buf = text.data();
    return 0;
}

void drawCentredLines(std::string_view text, const Box& box, float& y, ImU32 colour, bool draws) {
    while (!text.empty()) {
        size_t end = text.size();
        while (end > 0 && sizeOf(text.substr(0, end)).x > box.width() &&
               text.rfind(' ', end - 1) != std::string_view::npos)
            end = text.rfind(' ', end - 1);
        const ImVec2 corner = snapped({box.centre().x - sizeOf(text.substr(0, end)).x / 2, y});
        if (draws) {
            const std::string_view line = text.substr(0, end);
            ImGui::GetWindowDrawList()->AddText(corner, colour, line.data(), line.data() + end);
            reportText({corner, corner + sizeOf(line)}, line, line);
        }
        y += ImGui::GetTextLineHeight() + px(3);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

} // namespace

ImVec2 sizeOf(std::string_view text) {
    return text.empty() ? ImVec2(0, ImGui::GetFontSize())
                        : ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

std::string shortened(std::string_view text, float width) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.size() == text.size() && sizeOf(line).x <= width)
        return std::string(line);
    size_t fits = 0;
    for (size_t tooLong = line.size() + 1; fits + 1 < tooLong;) {
        const size_t middle = (fits + tooLong) / 2;
        (sizeOf(line.substr(0, middle)).x + sizeOf("…").x <= width ? fits : tooLong) = middle;
    }
    while (fits > 0 && fits < line.size() && (line[fits] & 0xC0) == 0x80)
        --fits;
    return std::string(line.substr(0, fits)) + "…";
}

float drawText(const Box& box, ImU32 colour, std::string_view text) {
    if (box.width() < ImGui::GetFontSize() / 2)
        return box.min.x;
    const std::string shown = shortened(text, box.width());
    const ImVec2 corner = snapped({box.min.x, box.centre().y - ImGui::GetFontSize() / 2});
    ImGui::GetWindowDrawList()->AddText(corner, colour, shown.c_str());
    const ImVec2 end = corner + sizeOf(shown);
    reportText({corner, end}, shown, text);
    return end.x;
}

void fill(const Box& box, ImU32 colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour, rounding);
}

void label(std::string_view text, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
    reportText(lastItemBox(), text, text);
}

void wrappedLabel(std::string_view text, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    label(text, colour);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view text, std::string_view keys) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(520));
    label(text);
    ImGui::PopTextWrapPos();
    if (!keys.empty()) {
        ImGui::SameLine();
        label(keys, theme().muted);
    }
    ImGui::EndTooltip();
}

void emptyState(std::string_view title, std::string_view advice) {
    const Box room = remainingBox();
    const Box box = room.inset(std::max(px(8), room.width() / 2 - px(190)), 0);
    float height = 0;
    drawCentredLines(title, box, height, 0, false);
    drawCentredLines(advice, box, height, 0, false);
    float y = std::max(box.min.y, box.centre().y - height / 2 - px(4));
    {
        const FontScope font(theme().fonts.strong);
        drawCentredLines(title, box, y, theme().muted, true);
    }
    drawCentredLines(advice, box, y, theme().comment, true);
    report("empty." + std::string(title), box, advice);
    // A title that ends in an ellipsis says to wait.
    if (advice.empty() && !title.ends_with("…"))
        report("unexplained", box, title);
}

bool hotspot(const char* id, const Box& box) {
    ImGui::SetCursorScreenPos(box.min);
    return ImGui::InvisibleButton(id, {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)});
}

bool listRow(const char* id, bool selected) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const bool clicked =
        ImGui::InvisibleButton(id, {std::max(ImGui::GetContentRegionAvail().x, 1.0F), px(22)});
    ImGui::PopStyleVar();
    if (selected || ImGui::IsItemHovered())
        fill(lastItemBox().inset(-px(4), 0),
             selected ? faded(theme().accent, 0.22F) : faded(theme().text, 0.05F), px(5));
    return clicked;
}

bool iconButton(const char* name, Icon icon, bool enabled, ImU32 colour) {
    const bool pressed = ImGui::InvisibleButton(name, {px(30), ImGui::GetFrameHeight()});
    const Box box = lastItemBox();
    if (enabled && ImGui::IsItemHovered())
        fill(box, faded(theme().text, ImGui::IsItemActive() ? 0.18F : 0.1F), px(5));
    drawIcon(icon, box.centre(), enabled ? colour : faded(theme().faint, 0.8F));
    report(std::string("button.") + name, box, enabled ? "enabled" : "disabled");
    return pressed && enabled;
}

float buttonWidth(const char* name) {
    return sizeOf(name).x + px(26);
}

bool button(const char* name, bool enabled) {
    return labelledButton(name, enabled);
}

bool primaryButton(const char* name, bool enabled) {
    ImGui::PushStyleColor(ImGuiCol_Button, enabled ? faded(theme().accent, 0.9F) : theme().hovered);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme().accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, faded(theme().accent, 0.7F));
    ImGui::PushStyleColor(ImGuiCol_Text, enabled ? theme().onAccent : theme().text);
    const bool pressed = labelledButton(name, enabled);
    ImGui::PopStyleColor(4);
    return pressed;
}

bool textField(const char* name, const char* hint, std::string& text, float width) {
    ImGui::PushID(name);
    ImGui::SetNextItemWidth(width);
    constexpr ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_EnterReturnsTrue;
    const bool entered =
        ImGui::InputTextWithHint("##field", hint, text.data(), text.capacity() + 1, flags, growField, &text);
    ImGui::PopID();
    report(std::string("field.") + name, lastItemBox(), text);
    return entered;
}

void alignRight(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

} // namespace reticle::window
