#include "ui/window/aids/suggestion_list.h"

#include "ui/window/aids/navigation.h"
#include "ui/window/code/code_painter.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

TextRange wordBeforeCursor(const TextEditor& editor) {
    return {editor.buffer().wordAt(editor.caret().position()).begin, editor.caret().position()};
}

} // namespace

void SuggestionList::open(Documents& documents) {
    const Document& document = *documents.current();
    if (document.readOnly() || document.editor.grammar() != TextGrammar::Shader)
        return;
    const int start = wordBeforeCursor(document.editor).begin;
    all_ = suggestionsAt(lookUpNames(documents, start), start);
    narrow(document.editor);
}

void SuggestionList::narrow(const TextEditor& editor) {
    word_ = wordBeforeCursor(editor);
    revision_ = editor.revision();
    shown_ = narrowed(all_, editor.buffer().slice(*word_));
    chosen_ = firstRow_ = 0;
}

void SuggestionList::follow(const Keystrokes& keys, Documents& documents) {
    const TextEditor& editor = documents.current()->editor;
    const TextRange word = wordBeforeCursor(editor);
    if (keys.text.empty() && word_ == word && revision_ == editor.revision())
        return;
    const bool goesOn = !keys.text.empty() || (keys.key == KeyPress{GLFW_KEY_BACKSPACE} && !word.empty());
    if (goesOn && word_ && word_->begin == word.begin) {
        narrow(editor);
        return;
    }
    close();
    if (!keys.text.empty() && (!word.empty() || keys.text.back() == '.') && expectsKnownName(editor, word))
        open(documents);
}

void SuggestionList::accept(TextEditor& editor, int index) {
    if (editor.buffer().slice(*word_) != shown_[index]->name)
        editor.replace(*word_, shown_[index]->name);
    close();
}

bool SuggestionList::takeKeys(const Keystrokes& keys, TextEditor& editor) {
    if (!isOpen() || revision_ != editor.revision() || !keys.key || keys.key->modifiers != 0)
        return false;
    switch (keys.key->key) {
    case GLFW_KEY_ESCAPE: close(); return true;
    case GLFW_KEY_UP: chosen_ = (chosen_ + count() - 1) % count(); return true;
    case GLFW_KEY_DOWN: chosen_ = (chosen_ + 1) % count(); return true;
    case GLFW_KEY_TAB: accept(editor, chosen_); return true;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: {
        // After a word that is whole already, Enter is a new line.
        const bool completes = editor.buffer().slice(*word_) != shown_[chosen_]->name;
        accept(editor, chosen_);
        return completes;
    }
    default: return false;
    }
}

Box SuggestionList::draw(const CodeGeometry& geometry, TextEditor& editor) {
    constexpr int mostRows = 8;
    if (!isOpen())
        return {};
    const int row = editor.buffer().rowOf(word_->begin);
    const ImVec2 at = geometry.pointAt(row, editor.buffer().columnOf(word_->begin));
    const float below = geometry.text.max.y - at.y - geometry.cell.y;
    const float above = at.y - geometry.text.min.y;
    const float rowHeight = px(22);
    const int rows =
        std::min({count(), mostRows, static_cast<int>((std::max(below, above) - px(12)) / rowHeight)});
    if (rows < 1 || above < -geometry.cell.y || below < -geometry.cell.y)
        return {};
    firstRow_ = std::clamp(firstRow_, std::max(chosen_ - rows + 1, 0), std::min(chosen_, count() - rows));
    float names = 0;
    float details = 0;
    for (int index = firstRow_; index < firstRow_ + rows; ++index) {
        names = std::max(names, sizeOf(toUtf8(shown_[index]->name)).x + px(20));
        const FontScope font(theme().fonts.text);
        details = std::max(details, sizeOf(shown_[index]->detail).x);
    }
    const Box box = paintCardAt(
        geometry, at - ImVec2(px(12), 0),
        {std::max(names + details + px(26), px(200)), rowHeight * static_cast<float>(rows) + px(8)}, false);
    Box rest = box.inset(px(4), px(4));
    if (rows < count()) {
        const float each = rest.height() / static_cast<float>(count());
        const float top = rest.min.y + each * static_cast<float>(firstRow_);
        fill({{box.max.x - px(3), top},
              {box.max.x - px(1), top + std::max(each * static_cast<float>(rows), px(3))}},
             theme().faint);
    }
    for (int index = firstRow_; index < firstRow_ + rows; ++index) {
        const Suggestion& suggestion = *shown_[index];
        Box line = rest.cutTop(rowHeight);
        const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                             line.contains(ImGui::GetMousePos());
        if (index == chosen_ || hovered)
            fill(line, index == chosen_ ? faded(theme().accent, 0.28F) : faded(theme().text, 0.06F), px(4));
        report("suggestion." + toUtf8(suggestion.name), line, suggestion.detail);
        line = line.inset(px(8), 0);
        drawText(line.cutLeft(names), colourOfToken(suggestion.token), toUtf8(suggestion.name));
        const FontScope font(theme().fonts.text);
        drawText(line, theme().muted, suggestion.detail);
        if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            accept(editor, index);
            break;
        }
    }
    return box;
}

} // namespace reticle::window
