#include "ui/window/model/documents.h"

#include "base/error.h"
#include "base/files.h"
#include "frontend/shadertoy/export_tabs.h"
#include "ui/window/recovery/recovery.h"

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

Documents::~Documents() = default;

void Documents::openSource(const std::string& entry) {
    shader_ = extensionOf(mainPath_) == ".json" ? entry : "";
    openNamed(mainPath_);
    recovery_ = std::make_unique<Recovery>(mainPath_, shader_);
    for (const UnsavedFile& file : recovery_->takeRecovered()) {
        Document* document = file.path.empty() ? named(file.name) : atPath(file.path);
        if (document == nullptr)
            document = &documents_.emplace_back(SourceFile{file.name, file.path, file.base}, true);
        document->restore(file.base, file.text);
        if (document->restored)
            show(*document);
    }
}

bool Documents::openTabs() {
    if (extensionOf(mainPath_) != ".json" || !isTextFile(mainPath_))
        return false;
    std::vector<SourceFile> tabs;
    try {
        tabs = shadertoy::readTabs({mainPath_, mainPath_, readText(mainPath_).text}, shader_);
    } catch (const Error&) {
        return false;
    }
    for (const SourceFile& tab : tabs) {
        documents_.remove_if([&](const Document& old) { return old.name() == tab.name && old.readOnly(); });
        if (named(tab.name) == nullptr)
            documents_.emplace_back(tab, ExportPlace{mainPath_, shader_});
    }
    if (current_ == nullptr)
        current_ = named(tabs.back().name);
    return true;
}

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
    const auto isUnopened = [this](const SourceFile& file) {
        const Document* document = named(file.name);
        return document == nullptr || document->readOnly();
    };
    if (std::ranges::any_of(files, isUnopened))
        openTabs();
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
    if (current_ == nullptr && !used.empty() && !current()->modified())
        current_ = used.front();
    documents_.remove_if([&](const Document& document) {
        if (std::ranges::count(used, &document) > 0 || document.editor.grammar() == TextGrammar::Toml)
            return false;
        // A tab that has gone from its export cannot be saved, and is kept only for its edits.
        if (document.isTab())
            return document.missing() && document.editor.text() == document.base();
        return !document.modified();
    });
}

void Documents::openNamed(const std::string& name) {
    // The names in a trace are another machine's.
    if (name.empty() || named(name) != nullptr || extensionOf(mainPath_) == ".rtrace")
        return;
    if (name == mainPath_ && openTabs())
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

void Documents::protect() {
    std::vector<uint64_t> revisions;
    for (const Document& document : documents_) {
        if (document.modified())
            revisions.push_back(document.editor.revision());
    }
    if (!recovery_ || revisions == protectedRevisions_)
        return;
    protectedRevisions_ = std::move(revisions);
    std::vector<UnsavedFile> files;
    for (const Document& document : documents_) {
        if (document.modified())
            files.push_back({document.name(),
                             document.path().empty() ? "" : realPathOf(document.path()).string(),
                             document.base(), document.editor.text()});
    }
    recovery_->keep(std::move(files));
}

std::string Documents::recoveryError() const {
    return recovery_ ? recovery_->error() : "";
}

} // namespace reticle::window
