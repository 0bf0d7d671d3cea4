// The list of names that could complete the word being typed.
#pragma once

#include "ui/window/code/code_geometry.h"
#include "ui/window/language/suggestions.h"
#include "ui/window/model/documents.h"
#include "ui/window/platform/input.h"

namespace reticle::window {

class SuggestionList {
public:
    // For the word that ends at the cursor. The files are read now, and not again as the word grows.
    void open(Documents& documents);
    void close() { word_.reset(); }
    bool isOpen() const { return word_ && !shown_.empty(); }

    // False for keys that are the text's.
    bool takeKeys(const Keystrokes& keys, TextEditor& editor);
    // After the text has had these keys.
    void follow(const Keystrokes& keys, Documents& documents);
    // Gives the box that it fills.
    Box draw(const CodeGeometry& geometry, TextEditor& editor);

private:
    void narrow(const TextEditor& editor);
    void accept(TextEditor& editor, int index);
    int count() const { return static_cast<int>(shown_.size()); }

    std::optional<TextRange> word_; // As far as the cursor.
    uint64_t revision_ = 0;
    std::vector<Suggestion> all_;
    std::vector<const Suggestion*> shown_;
    int chosen_ = 0;
    int firstRow_ = 0;
};

} // namespace reticle::window
