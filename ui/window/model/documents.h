// The files that are open in the editor. One stays open while the source uses it or it has unsaved edits.
#pragma once

#include "ui/window/model/document.h"

#include <list>
#include <map>
#include <memory>

namespace reticle::window {

class Recovery;

class Documents {
public:
    // `searched` are the folders in which an #include is looked for.
    Documents(std::string mainPath, std::vector<std::string> searched);
    ~Documents();

    // Opens the source's own text, and what a window that crashed left unsaved of it. `entry` is --entry.
    void openSource(const std::string& entry);

    std::list<Document>& all() { return documents_; }
    Document* named(const std::string& name);
    // Null only when nothing is open.
    Document* current();
    void show(const Document& document) { current_ = &document; }

    // After a load that succeeded. `editable` names those of the files with no path that take edits.
    void adopt(const std::vector<SourceFile>& files, const std::vector<std::string>& editable = {});
    // Opens the file that a message names, if it can be found and is text.
    void openNamed(const std::string& name);

    std::map<std::string, std::string> unsavedText() const;
    // Hands the unsaved text to the recovery file, if it has changed.
    void protect();
    // Why the unsaved text would not survive a crash, if it would not.
    std::string recoveryError() const;

private:
    Document* atPath(const std::string& path);
    // False if the source is not a Shadertoy export that can be read.
    bool openTabs();

    std::string mainPath_;
    std::string shader_; // Of an export.
    std::vector<std::string> searched_;
    std::list<Document> documents_;
    const Document* current_ = nullptr;
    std::unique_ptr<Recovery> recovery_;
    std::optional<std::vector<uint64_t>> protectedRevisions_;
};

} // namespace reticle::window
