// One file in the editor, and how it stands to the file on disk. Neither the user's edits nor another
// program's are dropped unless the user says so.
#pragma once

#include "base/text.h"
#include "frame/shader.h"
#include "ui/window/editor/text_editor.h"

#include <optional>
#include <set>

namespace reticle::window {

// Whether it is a file that the editor could show.
bool isTextFile(const std::string& path);

class Document {
public:
    // Reads the file. One that has no path shows the given text. It can be edited only if `editable`, and
    // never saved.
    explicit Document(const SourceFile& file, bool editable = false);

    const std::string& name() const { return name_; }
    const std::string& path() const { return path_; }
    bool readOnly() const { return path_.empty() && !editable_; }
    SourceFile asEdited() const { return {name_, path_, editor.text()}; }
    // Takes the name by which the Session knows this file, and the text too if it has no path.
    void identifyAs(const SourceFile& file);

    // Whether the text differs from what is on disk.
    bool modified() const;
    // The file was changed by another program while it had unsaved edits.
    bool conflicted() const { return incoming_.has_value(); }
    bool missing() const { return missing_; }
    const std::string& saveError() const { return saveError_; }

    // Takes in the file's new text, unless that would lose edits.
    void reread();
    // False when it is conflicted or cannot be written.
    bool save();
    // The two ways out of a conflict. Undo brings the edits back after takeTheirs().
    void overwrite();
    void takeTheirs();

    // The text as it was at the last call, if it has changed since.
    std::optional<std::string> takeEdit();

    TextEditor editor;
    std::optional<int> lineToReveal;

private:
    Document(const SourceFile& file, DecodedText saved);

    std::string name_;
    std::string path_;
    DecodedText saved_;
    std::optional<DecodedText> incoming_;
    bool missing_ = false;
    std::string saveError_;
    std::string taken_;
    bool editable_ = false;
    std::set<size_t> typed_; // The hashes of the texts that were taken.
};

} // namespace reticle::window
