#include "ui/window/model/document.h"

#include "base/error.h"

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
    : editor(saved.text), name_(file.name), path_(file.path), saved_(std::move(saved)), taken_(saved_.text) {}

void Document::identifyAs(const SourceFile& file) {
    name_ = file.name;
    // What the user typed comes back from the Session, and is not the text to compare with.
    if (path_.empty() && !modified() && !typed_.contains(std::hash<std::string>()(file.text))) {
        editor.replaceAll(file.text);
        saved_.text = file.text;
    }
}

bool Document::modified() const {
    return !readOnly() && (missing_ || conflicted() || editor.text() != saved_.text);
}

void Document::reread() {
    if (path_.empty())
        return;
    incoming_ = textOnDisk(path_);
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
    if (path_.empty()) {
        saveError_ = "This text is not a file. Your edits change the replay until you undo them.";
        return;
    }
    try {
        writeText(path_, editor.text(), saved_.style);
    } catch (const std::exception& error) {
        saveError_ = error.what();
        return;
    }
    saved_.text = editor.text();
    incoming_.reset();
    missing_ = false;
    saveError_.clear();
}

void Document::takeTheirs() {
    if (!incoming_)
        return;
    saved_ = *std::exchange(incoming_, std::nullopt);
    editor.replaceAll(saved_.text);
    saveError_.clear();
}

std::optional<std::string> Document::takeEdit() {
    if (editor.text() == taken_)
        return std::nullopt;
    if (path_.empty() && modified())
        typed_.insert(std::hash<std::string>()(editor.text()));
    return std::exchange(taken_, editor.text());
}

} // namespace reticle::window
