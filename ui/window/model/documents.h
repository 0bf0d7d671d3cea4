// The files that are open in the editor. One stays open while the source uses it or it has unsaved edits.
#pragma once

#include "ui/window/model/document.h"

#include <list>
#include <map>

namespace reticle::window {

class Documents {
public:
    // `searched` are the folders in which an #include is looked for.
    Documents(std::string mainPath, std::vector<std::string> searched);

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

private:
    Document* atPath(const std::string& path);

    std::string mainPath_;
    std::vector<std::string> searched_;
    std::list<Document> documents_;
    const Document* current_ = nullptr;
};

} // namespace reticle::window
