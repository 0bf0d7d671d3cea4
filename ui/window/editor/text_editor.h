// Editing one text: typing with automatic indentation, selection, and a history without bounds.
#pragma once

#include "ui/window/editor/caret.h"

namespace reticle::window {

class TextEditor {
public:
    explicit TextEditor(std::string_view utf8);

    const TextBuffer& buffer() const { return buffer_; }
    const Caret& caret() const { return caret_; }
    // In UTF-8.
    const std::string& text() const { return utf8_; }
    std::string selectedText() const;

    void select(int anchor, int position);
    void travel(Travel travel, bool selecting = false, int rowsPerPage = 1);

    void type(char32_t character);
    void breakLine();
    void paste(std::string_view utf8);
    // Removes the selection, or else the text that this travel would cross.
    void erase(Travel travel);
    // Indents the selected lines, or else types up to the next tab stop.
    void indent();
    void outdent();
    void toggleComment();
    // One step of the history, which leaves the cursor near where it was.
    void replaceAll(std::string_view utf8);

    void undo();
    void redo();

private:
    struct Change {
        int position = 0;
        std::u32string removed;
        std::u32string inserted;
        int anchorBefore = 0;
        int cursorBefore = 0;
    };

    void replace(TextRange range, std::u32string_view text);
    void apply(int position, size_t removed, std::u32string_view inserted);
    std::u32string_view indentUnit() const;
    TextRange selectedRows() const;
    template <class Rewrite>
    void rewriteSelectedRows(Rewrite rewrite);

    TextBuffer buffer_;
    Caret caret_;
    std::string utf8_;
    std::vector<Change> done_;
    std::vector<Change> undone_;
    bool typing_ = false; // The letters of a word are undone together.
};

} // namespace reticle::window
