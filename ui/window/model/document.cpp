#include "ui/window/model/document.h"

#include "base/error.h"
#include "base/files.h"
#include "frontend/shadertoy/export_tabs.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace reticle::window {
namespace {

// Reading anything but a regular file could block the window.
std::optional<DecodedText> textOnDisk(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return std::nullopt;
    try {
        return readText(path);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

bool isTextFile(const std::string& path) {
    constexpr uintmax_t largest = 16 << 20;
    std::error_code ignored;
    if (std::filesystem::file_size(path, ignored) > largest)
        return false;
    const std::optional<DecodedText> decoded = textOnDisk(path);
    return decoded && decoded->text.find('\0') == std::string::npos;
}

Document::Document(const SourceFile& file, bool editable)
    : Document(file, textOnDisk(file.path).value_or(DecodedText{file.text})) {
    editable_ = editable;
}

Document::Document(const SourceFile& file, DecodedText saved)
    : editor(saved.text, extensionOf(file.path) == ".toml" ? TextGrammar::Toml : TextGrammar::Shader),
      name_(file.name), path_(file.path), saved_(std::move(saved)), taken_(saved_.text) {}

Document::Document(const SourceFile& tab, ExportPlace place) : Document(tab, DecodedText{tab.text}) {
    export_ = std::move(place);
    reread();
}

std::optional<DecodedText> Document::readFromDisk() {
    std::optional<DecodedText> whole = textOnDisk(file());
    if (!export_ || !whole)
        return whole;
    try {
        for (SourceFile& tab : shadertoy::readTabs({file(), file(), whole->text}, export_->shader)) {
            if (tab.name == name_) {
                lastExport_ = std::move(*whole);
                return DecodedText{std::move(tab.text)};
            }
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Document::writeToDisk() {
    // Renaming a new file over it would succeed.
    const bool exists = ::access(file().c_str(), F_OK) == 0;
    if (exists && ::access(file().c_str(), R_OK | W_OK) != 0)
        fail("cannot-write", "You do not have permission to change {}.", file());
    if (!export_) {
        writeText(path_, editor.text(), saved_.style);
        return;
    }
    const DecodedText whole = textOnDisk(file()).value_or(lastExport_);
    writeText(file(), shadertoy::replaceTab({file(), file(), whole.text}, export_->shader, asEdited()),
              whole.style);
}

void Document::identifyAs(const SourceFile& file) {
    name_ = file.name;
    // What the user typed comes back from the Session, and is not the text to compare with.
    if (path_.empty() && !isTab() && !modified() && !typed_.contains(std::hash<std::string>()(file.text))) {
        editor.replaceAll(file.text);
        saved_.text = file.text;
    }
}

bool Document::modified() const {
    return !readOnly() && (missing_ || conflicted() || editor.text() != saved_.text);
}

void Document::reread() {
    if (file().empty())
        return;
    incoming_ = readFromDisk();
    missing_ = !incoming_;
    if (missing_)
        return;
    if (incoming_->text == saved_.text)
        saved_ = *std::exchange(incoming_, std::nullopt);
    else if (editor.text() == saved_.text || editor.text() == incoming_->text)
        takeTheirs();
}

bool Document::save() {
    // The watcher's news may still be on its way.
    reread();
    if (modified() && !conflicted())
        overwrite();
    return !modified();
}

void Document::overwrite() {
    if (file().empty()) {
        saveError_ = "This text is not a file. Your edits change the replay until you undo them.";
        return;
    }
    try {
        writeToDisk();
    } catch (const std::exception& error) {
        saveError_ = error.what();
        return;
    }
    saved_.text = editor.text();
    incoming_.reset();
    missing_ = false;
    restored = false;
    saveError_.clear();
}

void Document::takeTheirs() {
    if (!incoming_)
        return;
    saved_ = *std::exchange(incoming_, std::nullopt);
    editor.replaceAll(saved_.text);
    restored = false;
    saveError_.clear();
}

void Document::revert() {
    reread();
    takeTheirs();
    editor.replaceAll(saved_.text);
    restored = false;
}

void Document::restore(const std::string& base, const std::string& text) {
    editor.replaceAll(text);
    saved_.text = base;
    reread();
    restored = modified();
    const std::string_view same(text.data(), std::ranges::mismatch(text, base).in1 - text.begin());
    lineToReveal = static_cast<int>(std::ranges::count(same, '\n')) + 1;
}

std::optional<std::string> Document::takeEdit() {
    if (std::exchange(takenRevision_, editor.revision()) == editor.revision() || editor.text() == taken_)
        return std::nullopt;
    if (file().empty() && modified())
        typed_.insert(std::hash<std::string>()(editor.text()));
    return std::exchange(taken_, editor.text());
}

} // namespace reticle::window
