// The strip above the text for finding, replacing and going to a line.
#pragma once

#include "ui/window/code/line_field.h"
#include "ui/window/editor/search.h"
#include "ui/window/model/document.h"
#include "ui/window/platform/input.h"

#include <utility>

namespace reticle::window {

class SearchBar {
public:
    enum class Mode { Closed, Find, Replace, GoToLine };

    void open(Mode mode, const TextEditor& editor);
    // Selects the next or the previous match, going round the ends.
    void step(TextEditor& editor, bool forwards);

    // False for keys that are the text's.
    bool takeKeys(const Keystrokes& keys, Document& document);
    // Cuts itself off the top of the box. True when it is clicked.
    bool draw(Box& box, Document& document, bool focused);

    bool hasKeyboard() const { return typedIn_ != nullptr; }
    void yieldKeyboard() { typedIn_ = nullptr; }
    std::span<const TextRange> matchesIn(const TextEditor& editor);
    // Whether it has moved the cursor since the last call.
    bool takeJump() { return std::exchange(jumped_, false); }

private:
    bool takePress(const KeyPress& press, Document& document);
    void close();
    void selectMatch(TextEditor& editor, int from, bool forwards);
    void replaceOne(Document& document);
    void replaceAll(Document& document);
    void goToLine(TextEditor& editor);
    void drawField(LineField& field, const char* name, Box& row, std::string_view hint, bool focused,
                   bool wrong);
    void drawFindRow(Box row, TextEditor& editor, bool focused);
    void drawReplaceRow(Box row, Document& document, bool focused);

    Mode mode_ = Mode::Closed;
    LineField query_;
    LineField replacement_;
    LineField line_;
    LineField* typedIn_ = nullptr;
    bool matchesCase_ = false;
    bool wholeWords_ = false;
    bool jumped_ = false;

    TextSearch searched_;
    uint64_t searchedRevision_ = 0;
    std::vector<TextRange> matches_;
    size_t replaced_ = 0; // By Replace All, until the text or the search changes.
};

} // namespace reticle::window
