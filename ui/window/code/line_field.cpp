#include "ui/window/code/line_field.h"

#include "ui/window/code/code_painter.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {

bool LineField::draw(const char* name, const Box& box, std::string_view hint, bool focused, bool wrong) {
    const Box inside = box.inset(px(8), px(3));
    fill(box, theme().ground, px(5));
    strokeRectangle(*ImGui::GetWindowDrawList(), box.min, box.max,
                    wrong     ? theme().error
                    : focused ? theme().accent
                              : theme().border,
                    px(5), px(1));
    if (text().empty())
        drawText(inside.inset(px(2), 0), theme().faint, hint);
    report(std::string("field.") + name, box, editor.text());

    const FontScope font(theme().fonts.code);
    const float cell = codeCellWidth();
    hotspot(name, box);
    const bool pressed = ImGui::IsItemActivated();
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    if (pressed && ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) > 1) {
        selectAll();
    } else if (pressed || (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))) {
        const int gap =
            firstShown_ + static_cast<int>(std::round((ImGui::GetMousePos().x - inside.min.x) / cell));
        editor.select(pressed ? gap : editor.caret().anchor(), gap);
    }

    const int cursor = editor.caret().position();
    const int shown = std::max(static_cast<int>(inside.width() / cell), 1);
    firstShown_ = std::clamp(std::min(firstShown_, editor.buffer().size() - shown),
                             std::max(cursor - shown, 0), cursor);
    const auto stretch = [&](int begin, int end) {
        const auto left = [&](int at) {
            return inside.min.x + cell * static_cast<float>(std::clamp(at - firstShown_, 0, shown));
        };
        return Box{{left(begin), inside.min.y}, {left(end), inside.max.y}};
    };
    if (const TextRange selection = editor.caret().selection(); focused && selection.empty())
        fill(stretch(cursor, cursor).inset(-px(1), 0), theme().text);
    else if (focused)
        fill(stretch(selection.begin, selection.end), faded(theme().accent, 0.38F));
    for (int at = firstShown_; at < std::min(firstShown_ + shown, editor.buffer().size()); ++at) {
        const char32_t character = text()[at] == '\n' ? U'¶' : text()[at] == '\t' ? U'→' : text()[at];
        ImGui::GetWindowDrawList()->AddText(
            snapped({stretch(at, at).min.x, inside.centre().y - ImGui::GetFontSize() / 2}), theme().text,
            toUtf8({&character, 1}).c_str());
    }
    return pressed;
}

} // namespace reticle::window
