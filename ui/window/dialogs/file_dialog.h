// Choosing a file to open, or a name to save under.
#pragma once

#include "ui/window/platform/input.h"
#include "ui/window/shell_model/folders.h"

#include <functional>

namespace reticle::window {

struct FileQuestion {
    std::string title;
    std::string verb = "Open"; // On its button.
    std::string folder;
    std::string name;                                 // One that is not empty makes it a question of saving.
    bool (*suits)(const std::string& name) = nullptr; // The files to list, if not all.
    std::function<void()> drawOptions;                // At the left of the buttons.
    // The files that saving under this path would write, if not just that one.
    std::function<std::vector<std::string>(const std::string& path)> filesWritten;
    // An Error that it throws is shown, and the dialog stays.
    std::function<void(const std::string& path)> answer;
};

class FileDialog {
public:
    explicit FileDialog(FileQuestion question);

    // Gives whether it stays open.
    bool draw(const Keystrokes& keys);

private:
    bool drawContents(const Keystrokes& keys);
    void drawPlace();
    // Gives the name that was double-clicked.
    std::optional<std::string> drawEntries(const std::vector<const FolderEntry*>& shown, bool moved);
    std::vector<const FolderEntry*> shownEntries() const;
    void enterFolder(const std::string& folder);
    void retype(const std::string& text);
    // False once the question is answered.
    bool choose(const std::string& name);

    FileQuestion question_;
    bool saves_;
    std::vector<FolderEntry> entries_;
    bool showsAll_ = false;
    std::string typed_;
    int field_ = 0; // A field keeps its own text while it has the focus, so new text needs a new field.
    bool wantsFocus_ = true;
    int selected_ = -1;
    std::string problem_;
    std::string toReplace_; // The user has been told that it exists.
};

} // namespace reticle::window
