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

// Which shader of which Shadertoy export.
struct ExportPlace {
    std::string path;
    std::string shader;
};

class Document {
public:
    // Reads the file. One that has no path shows the given text. It can be edited only if `editable`, and
    // never saved.
    explicit Document(const SourceFile& file, bool editable = false);
    // One tab of an export, which is saved into it.
    Document(const SourceFile& tab, ExportPlace place);

    const std::string& name() const { return name_; }
    const std::string& path() const { return path_; }
    // The file that it is saved in: its own, or an export.
    const std::string& file() const { return export_ ? export_->path : path_; }
    bool isTab() const { return export_.has_value(); }
    bool readOnly() const { return file().empty() && !editable_; }
    SourceFile asEdited() const { return {name_, path_, editor.text()}; }
    // Takes the name by which the Session knows this file, and the text too if it has no path.
    void identifyAs(const SourceFile& file);

    // Whether the text differs from what is on disk.
    bool modified() const;
    // The text that the edits were made to.
    const std::string& base() const { return saved_.text; }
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
    // Goes back to the text on disk. Undo brings the edits back.
    void revert();
    // Puts back the edits of a window that crashed. If the file has changed since, that is a conflict.
    void restore(const std::string& base, const std::string& text);

    // The text as it was at the last call, if it has changed since.
    std::optional<std::string> takeEdit();

    TextEditor editor;
    std::optional<int> lineToReveal;
    bool restored = false; // Until the user has been told.

private:
    Document(const SourceFile& file, DecodedText saved);
    std::optional<DecodedText> readFromDisk();
    void writeToDisk();

    std::string name_;
    std::string path_;
    std::optional<ExportPlace> export_;
    DecodedText lastExport_; // To save into, should the file be removed.
    DecodedText saved_;
    std::optional<DecodedText> incoming_;
    bool missing_ = false;
    std::string saveError_;
    std::string taken_;
    uint64_t takenRevision_ = 0;
    bool editable_ = false;
    std::set<size_t> typed_; // The hashes of the texts that were taken.
};

} // namespace reticle::window
