#include "ui/window/code/code_mouse.h"

#include "ui/window/editor/utf8.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

std::optional<int> characterUnder(const CodeGeometry& geometry, const TextBuffer& buffer, ImVec2 mouse) {
    const int row = geometry.rowAt(mouse.y);
    if (row < 0 || row >= buffer.rowCount())
        return std::nullopt;
    return buffer.positionAt(row, geometry.columnAt(mouse.x) - 0.5F);
}

TextRange wholeLineAt(const TextBuffer& buffer, int position) {
    const TextRange row = buffer.rowRange(buffer.rowOf(position));
    return {row.begin, std::min(row.end + 1, buffer.size())};
}

bool grabsNumber(const TextEditor& editor, const DraggedNumber& number) {
    return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt || editor.caret().selection() == number.range();
}

} // namespace

void CodeMouse::take(const CodeGeometry& geometry, TextEditor& editor, bool readOnly, CodeEvents& events) {
    const ImGuiIO& io = ImGui::GetIO();
    hotspot("text", geometry.text);
    underlined_ = {};
    beyondView_ = false;
    pointing_ = pointing_ || io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive() && !dragging())
        return;
    const TextBuffer& buffer = editor.buffer();
    const int gap = buffer.positionAt(geometry.rowAt(io.MousePos.y), geometry.columnAt(io.MousePos.x));
    const std::optional<int> character = characterUnder(geometry, buffer, io.MousePos);
    if (!dragging())
        number_ = character && !readOnly ? DraggedNumber::at(editor, *character) : std::nullopt;
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);

    if (ImGui::IsItemActivated()) {
        press(editor, gap, events);
    } else if (drag_ == Drag::Number) {
        pixels_ += io.MouseDelta.x / theme().scale * (io.KeyShift ? 0.2 : 1);
        if (!number_->dragTo(editor, pixels_))
            drag_ = Drag::None;
    } else if (dragging() && ImGui::IsItemActive()) {
        dragSelection(editor, gap);
        beyondView_ = !geometry.text.contains(io.MousePos);
    } else if (!ImGui::IsItemActive() && !dragging()) {
        point(editor, character, events);
    }
    if (drag_ == Drag::Number)
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (dragging() && !ImGui::IsItemActive()) {
        if (drag_ == Drag::Number) {
            const TextRange kept = editor.adjusting() ? number_->range() : TextRange{gap, gap};
            editor.select(kept.begin, kept.end);
        }
        drag_ = Drag::None;
        rest();
    }
}

void CodeMouse::press(TextEditor& editor, int gap, CodeEvents& events) {
    const int clicks = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
    const bool modified = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt;
    events.clicked = true;
    if (number_ && grabsNumber(editor, *number_) && (clicks < 2 || modified)) {
        drag_ = Drag::Number;
        pixels_ = 0;
        pressed_ = number_->range();
    } else if (ImGui::GetIO().KeyCtrl) {
        events.followed = true;
        pressed_ = {gap, gap};
    } else if (clicks == 2) {
        drag_ = Drag::Words;
        pressed_ = number_ ? number_->range() : editor.buffer().wordAt(gap);
    } else if (clicks > 2) {
        drag_ = Drag::Lines;
        pressed_ = wholeLineAt(editor.buffer(), gap);
    } else {
        drag_ = Drag::Characters;
        const int anchor = ImGui::GetIO().KeyShift ? editor.caret().anchor() : gap;
        pressed_ = {anchor, anchor};
    }
    editor.select(pressed_.begin, drag_ == Drag::Characters ? gap : pressed_.end);
}

void CodeMouse::dragSelection(TextEditor& editor, int gap) const {
    const TextRange reached = pressed_.touches(gap)  ? pressed_
                              : drag_ == Drag::Words ? editor.buffer().wordAt(gap)
                              : drag_ == Drag::Lines ? wholeLineAt(editor.buffer(), gap)
                                                     : TextRange{gap, gap};
    if (gap < pressed_.begin)
        editor.select(pressed_.end, reached.begin);
    else
        editor.select(pressed_.begin, reached.end);
}

void CodeMouse::point(const TextEditor& editor, std::optional<int> character, CodeEvents& events) {
    if (!character)
        return;
    const TextBuffer& buffer = editor.buffer();
    const int row = buffer.rowOf(*character);
    const bool isBeyondText = *character == buffer.rowRange(row).end;
    const Token token = isBeyondText ? Token::Punctuation : editor.tokens()[*character];
    if (number_ && grabsNumber(editor, *number_)) {
        underlined_ = number_->range();
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    } else if (ImGui::GetIO().KeyCtrl && (token == Token::Name || token == Token::Function)) {
        underlined_ = buffer.wordAt(*character);
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (!pointing_)
        return;
    events.hoveredLine = row + 1;
    if (isBeyondText) {
        events.hoveredNote = row + 1;
    } else if (number_) {
        events.hoversNumber = true;
        events.hoveredPosition = number_->range().begin;
    } else if (editor.grammar() == TextGrammar::Shader) {
        events.hoveredPosition = character;
        events.hoveredExpression = toUtf8(buffer.slice(expressionAt(buffer, editor.tokens(), *character)));
    }
}

} // namespace reticle::window
