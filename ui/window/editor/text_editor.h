// Editing one text: typing with automatic indentation, selection, and a history without bounds.
#pragma once

#include "ui/window/editor/caret.h"
#include "ui/window/editor/syntax.h"

namespace reticle::window {

class TextEditor {
public:
    explicit TextEditor(std::string_view utf8, TextGrammar grammar = TextGrammar::Shader);

    const TextBuffer& buffer() const { return buffer_; }
    const Caret& caret() const { return caret_; }
    TextGrammar grammar() const { return grammar_; }
    const std::vector<Token>& tokens() const { return tokens_; }
    // Changes with every edit. No two editors ever have the same.
    uint64_t revision() const { return revision_; }
    // In UTF-8.
    const std::string& text() const { return utf8_; }
    std::string selectedText() const;
    // All of the lines that the selection or the cursor is on, without the last line end.
    TextRange selectedLines() const;

    void select(int anchor, int position);
    void travel(Travel travel, bool selecting = false, int rowsPerPage = 1);

    void replace(TextRange range, std::u32string_view text);
    // Replaces and selects. Until the next select(), all such changes are one step of the history.
    void adjust(TextRange range, std::u32string_view text);
    bool adjusting() const { return run_ == Run::Adjusting; }

    void type(char32_t character);
    void breakLine();
    void paste(std::string_view utf8);
    // Removes the selection, or else the text that this travel would cross.
    void erase(Travel travel);
    // Indents the selected lines, or else types up to the next tab stop.
    void indent();
    void outdent();
    void toggleComment();
    void duplicateLines();
    void deleteLines();
    // Up or Down.
    void moveLines(Travel way);
    // One step of the history, which leaves the cursor near where it was.
    void replaceAll(std::string_view utf8);

    void undo();
    void redo();

private:
    // The changes of a run, such as the letters of a word, are undone together.
    enum class Run { None, Typing, Erasing, Adjusting };

    struct Change {
        int position = 0;
        std::u32string removed;
        std::u32string inserted;
        int anchorBefore = 0;
        int cursorBefore = 0;
        bool joined = false; // To the change before it.
    };

    void replaceInRun(Run run, TextRange range, std::u32string_view text);
    void apply(int position, size_t removed, std::u32string_view inserted);
    TextRange selectedRows() const;
    template <class Rewrite>
    void rewriteSelectedRows(Rewrite rewrite);

    TextBuffer buffer_;
    TextGrammar grammar_;
    std::vector<Token> tokens_;
    Caret caret_;
    std::string utf8_;
    uint64_t revision_;
    std::vector<Change> done_;
    std::vector<Change> undone_;
    Run run_ = Run::None;
};

} // namespace reticle::window
