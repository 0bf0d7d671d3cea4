#include "ui/window/code/code_keys.h"

#include "ui/window/editor/utf8.h"

#include <imgui.h>

namespace reticle::window {
namespace {

struct TravelKey {
    int key;
    Travel plain;
    Travel withControl;
};

constexpr TravelKey travelKeys[] = {
    {GLFW_KEY_LEFT, Travel::Left, Travel::WordLeft},
    {GLFW_KEY_RIGHT, Travel::Right, Travel::WordRight},
    {GLFW_KEY_UP, Travel::Up, Travel::Up},
    {GLFW_KEY_DOWN, Travel::Down, Travel::Down},
    {GLFW_KEY_PAGE_UP, Travel::PageUp, Travel::PageUp},
    {GLFW_KEY_PAGE_DOWN, Travel::PageDown, Travel::PageDown},
    {GLFW_KEY_HOME, Travel::LineStart, Travel::TextStart},
    {GLFW_KEY_END, Travel::LineEnd, Travel::TextEnd},
};

// With nothing selected, the line is copied, and is later pasted as a line.
std::string copiedLine;

void copySelection(TextEditor& editor) {
    const bool copiesLine = editor.caret().selection().empty();
    copiedLine = copiesLine ? toUtf8(editor.buffer().slice(editor.selectedLines())) + '\n' : "";
    ImGui::SetClipboardText((copiesLine ? copiedLine : editor.selectedText()).c_str());
}

void cutSelection(TextEditor& editor) {
    copySelection(editor);
    if (editor.caret().selection().empty())
        editor.deleteLines();
    else
        editor.paste({});
}

void pasteClipboard(TextEditor& editor) {
    const char* text = ImGui::GetClipboardText();
    if (text == nullptr || *text == 0)
        return;
    if (text != copiedLine || !editor.caret().selection().empty()) {
        editor.paste(text);
        return;
    }
    const int start = editor.selectedLines().begin;
    const int offset = editor.caret().position() - start;
    editor.replace({start, start}, toCodePoints(text));
    editor.select(editor.caret().position() + offset, editor.caret().position() + offset);
}

struct EditorKey {
    KeyPress press;
    void (*act)(TextEditor&);
    bool edits = true;
};

constexpr int control = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

constexpr EditorKey editorKeys[] = {
    {{GLFW_KEY_A, control}, [](TextEditor& editor) { editor.select(0, editor.buffer().size()); }, false},
    {{GLFW_KEY_C, control}, copySelection, false},
    {{GLFW_KEY_X, control}, cutSelection},
    {{GLFW_KEY_V, control}, pasteClipboard},
    {{GLFW_KEY_INSERT, control}, copySelection, false},
    {{GLFW_KEY_DELETE, shift}, cutSelection},
    {{GLFW_KEY_INSERT, shift}, pasteClipboard},
    {{GLFW_KEY_Z, control}, [](TextEditor& editor) { editor.undo(); }},
    {{GLFW_KEY_Z, control | shift}, [](TextEditor& editor) { editor.redo(); }},
    {{GLFW_KEY_Y, control}, [](TextEditor& editor) { editor.redo(); }},
    {{GLFW_KEY_SLASH, control}, [](TextEditor& editor) { editor.toggleComment(); }},
    {{GLFW_KEY_D, control}, [](TextEditor& editor) { editor.duplicateLines(); }},
    {{GLFW_KEY_K, control | shift}, [](TextEditor& editor) { editor.deleteLines(); }},
    {{GLFW_KEY_UP, GLFW_MOD_ALT}, [](TextEditor& editor) { editor.moveLines(Travel::Up); }},
    {{GLFW_KEY_DOWN, GLFW_MOD_ALT}, [](TextEditor& editor) { editor.moveLines(Travel::Down); }},
    {{GLFW_KEY_ENTER}, [](TextEditor& editor) { editor.breakLine(); }},
    {{GLFW_KEY_ENTER, shift}, [](TextEditor& editor) { editor.breakLine(); }},
    {{GLFW_KEY_KP_ENTER}, [](TextEditor& editor) { editor.breakLine(); }},
    {{GLFW_KEY_TAB}, [](TextEditor& editor) { editor.indent(); }},
    {{GLFW_KEY_TAB, shift}, [](TextEditor& editor) { editor.outdent(); }},
    {{GLFW_KEY_BACKSPACE}, [](TextEditor& editor) { editor.erase(Travel::Left); }},
    {{GLFW_KEY_BACKSPACE, shift}, [](TextEditor& editor) { editor.erase(Travel::Left); }},
    {{GLFW_KEY_BACKSPACE, control}, [](TextEditor& editor) { editor.erase(Travel::WordLeft); }},
    {{GLFW_KEY_DELETE}, [](TextEditor& editor) { editor.erase(Travel::Right); }},
    {{GLFW_KEY_DELETE, control}, [](TextEditor& editor) { editor.erase(Travel::WordRight); }},
};

bool applyPress(const KeyPress& press, TextEditor& editor, bool readOnly, int rowsPerPage) {
    for (const TravelKey& binding : travelKeys) {
        if (binding.key == press.key && (press.modifiers & GLFW_MOD_ALT) == 0) {
            const Travel travel = (press.modifiers & control) != 0 ? binding.withControl : binding.plain;
            editor.travel(travel, (press.modifiers & shift) != 0, rowsPerPage);
            return true;
        }
    }
    for (const EditorKey& binding : editorKeys) {
        if (binding.press == press && !(binding.edits && readOnly)) {
            binding.act(editor);
            return binding.edits;
        }
    }
    return false;
}

} // namespace

bool applyKeys(const Keystrokes& keys, TextEditor& editor, bool readOnly, int rowsPerPage) {
    if (keys.key)
        return applyPress(*keys.key, editor, readOnly, rowsPerPage);
    if (readOnly)
        return false;
    for (const char32_t character : keys.text)
        editor.type(character);
    return !keys.text.empty();
}

} // namespace reticle::window
