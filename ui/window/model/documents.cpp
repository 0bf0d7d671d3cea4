#include "ui/window/model/documents.h"

#include "base/files.h"

#include <algorithm>
#include <filesystem>

namespace reticle::window {
namespace {

namespace fs = std::filesystem;

fs::path realPathOf(const std::string& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

} // namespace

Documents::Documents(std::string mainPath, std::vector<std::string> searched)
    : mainPath_(std::move(mainPath)), searched_(std::move(searched)) {}

Document* Documents::named(const std::string& name) {
    const auto found = std::ranges::find(documents_, name, &Document::name);
    return found == documents_.end() ? nullptr : &*found;
}

Document* Documents::atPath(const std::string& path) {
    const fs::path real = realPathOf(path);
    const auto found = std::ranges::find_if(documents_, [&](const Document& document) {
        return !document.path().empty() && realPathOf(document.path()) == real;
    });
    return found == documents_.end() ? nullptr : &*found;
}

Document* Documents::current() {
    for (Document& document : documents_) {
        if (&document == current_)
            return &document;
    }
    return documents_.empty() ? nullptr : &documents_.front();
}

void Documents::adopt(const std::vector<SourceFile>& files, const std::vector<std::string>& editable) {
    std::vector<const Document*> used;
    for (const SourceFile& file : files) {
        Document* document = named(file.name);
        if (document == nullptr || document->path() != file.path)
            document = file.path.empty() ? nullptr : atPath(file.path);
        if (document == nullptr)
            document = &documents_.emplace_back(file, std::ranges::count(editable, file.name) > 0);
        document->identifyAs(file);
        used.push_back(document);
    }
    documents_.remove_if([&](const Document& document) {
        return std::ranges::count(used, &document) == 0 && !document.modified();
    });
}

void Documents::openNamed(const std::string& name) {
    // The names in a trace are another machine's.
    if (name.empty() || named(name) != nullptr || extensionOf(mainPath_) == ".rtrace")
        return;
    std::vector<fs::path> candidates;
    if (name != mainPath_) {
        for (const Document& document : documents_)
            candidates.push_back(fs::path(document.path()).parent_path() / name);
        for (const std::string& folder : searched_)
            candidates.push_back(fs::path(folder) / name);
    }
    candidates.emplace_back(name);
    const auto found =
        std::ranges::find_if(candidates, [](const fs::path& path) { return isTextFile(path); });
    if (found != candidates.end() && atPath(*found) == nullptr)
        documents_.emplace_back(SourceFile{.name = name, .path = *found});
}

std::map<std::string, std::string> Documents::unsavedText() const {
    std::map<std::string, std::string> texts;
    for (const Document& document : documents_) {
        if (document.modified())
            texts[document.path().empty() ? document.name() : document.path()] = document.editor.text();
    }
    return texts;
}

} // namespace reticle::window
