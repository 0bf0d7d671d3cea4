#include "ui/window/dialogs/file_dialog.h"

#include "base/error.h"
#include "base/files.h"
#include "ui/window/dialogs/sheet.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/shell_model/fuzzy.h"

#include <filesystem>
#include <utility>

namespace reticle::window {
namespace {

// The end of a path says more than its start.
std::string endOfPath(std::string path, float width) {
    for (size_t slash = 0; sizeOf(path).x > width && (slash = path.find('/', 4)) != std::string::npos;)
        path = "…" + path.substr(slash);
    return path;
}

} // namespace

FileDialog::FileDialog(FileQuestion question)
    : question_(std::move(question)), saves_(!question_.name.empty()), typed_(question_.name) {
    question_.folder = typedPath(".", question_.folder);
    enterFolder(std::string(question_.folder));
}

void FileDialog::enterFolder(const std::string& folder) {
    try {
        entries_ = entriesOf(folder);
        question_.folder = folder;
        problem_.clear();
    } catch (const Error& error) {
        problem_ = error.what();
    }
    selected_ = -1;
    toReplace_.clear();
    retype(saves_ ? question_.name : "");
}

void FileDialog::retype(const std::string& text) {
    typed_ = text;
    // Dear ImGui 1.86 would give a field the caret of an earlier dialog's that had its id.
    static int lastField = 0;
    field_ = ++lastField;
    wantsFocus_ = true;
}

std::vector<const FolderEntry*> FileDialog::shownEntries() const {
    const std::string filter = saves_ ? "" : typed_;
    std::vector<const FolderEntry*> shown;
    for (const FolderEntry& entry : entries_) {
        const bool suits = entry.isFolder || question_.suits == nullptr || question_.suits(entry.name);
        const bool isHidden = entry.name.starts_with('.') && !filter.starts_with('.');
        constexpr int anywhere = 3;
        if ((showsAll_ || (suits && !isHidden)) &&
            fuzzyRank(filter, entry.name).value_or(anywhere + 1) <= anywhere)
            shown.push_back(&entry);
    }
    return shown;
}

bool FileDialog::choose(const std::string& name) {
    namespace fs = std::filesystem;
    std::string path = typedPath(question_.folder, name);
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        enterFolder(path);
        return true;
    }
    if (saves_ && extensionOf(path).empty())
        path += extensionOf(question_.name);
    if (saves_ && path != toReplace_) {
        for (const std::string& file :
             question_.filesWritten ? question_.filesWritten(path) : std::vector{path}) {
            if (fs::exists(file, missing)) {
                problem_ = fs::path(file).filename().string() + " is already there.";
                toReplace_ = path;
                wantsFocus_ = true;
                return true;
            }
        }
    }
    try {
        question_.answer(path);
        return false;
    } catch (const Error& error) {
        problem_ = error.what();
        wantsFocus_ = true;
        return true;
    }
}

bool FileDialog::draw(const Keystrokes& keys) {
    return drawSheet("file", px(620), std::nullopt, [&] { return drawContents(keys); });
}

void FileDialog::drawPlace() {
    const std::string folder = question_.folder;
    for (const auto& [name, place] : {std::pair("Up", ".."), std::pair("Home", "~")}) {
        if (chip(std::string("place.") + name, name, false))
            enterFolder(typedPath(folder, place));
        ImGui::SameLine(0, px(4));
    }
    const float width = ImGui::GetContentRegionAvail().x - chipWidth("All files") - px(4);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const Box box = lastItemBox().inset(px(6), 0);
    drawText(box, theme().muted, endOfPath(homelyPath(folder), box.width()));
    report("folder", box, folder);
    ImGui::SameLine(0, px(4));
    showsAll_ = showsAll_ != chip("files.all", "All files", showsAll_);
}

std::optional<std::string> FileDialog::drawEntries(const std::vector<const FolderEntry*>& shown, bool moved) {
    std::optional<std::string> opened;
    const float rows = std::clamp(std::floor((ImGui::GetIO().DisplaySize.y - px(250)) / px(22)), 3.0F, 14.0F);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme().panel);
    ImGui::BeginChild(question_.folder.c_str(), {0, rows * px(22)});
    ImGui::PopStyleColor();
    if (moved)
        scrollToRow(selected_);
    if (shown.empty())
        emptyState("No such files here",
                   saves_ ? "Type a name below." : "Go up, type a path, or choose All files.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()), px(22));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const FolderEntry& entry = *shown[i];
            ImGui::PushID(i);
            if (listRow("entry", i == selected_))
                selected_ = i;
            ImGui::PopID();
            if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
                opened = entry.name;
            Box row = lastItemBox();
            report("file." + entry.name, row);
            drawIcon(entry.isFolder ? Icon::Folder : Icon::File, row.cutLeft(px(32)).centre(),
                     entry.isFolder ? theme().accent : theme().faint);
            drawText(row, theme().text, entry.name);
        }
    }
    ImGui::EndChild();
    return opened;
}

bool FileDialog::drawContents(const Keystrokes& keys) {
    sheetTitle(question_.title);
    drawPlace();
    const int key = keys.key ? keys.key->key : 0;
    const std::vector<const FolderEntry*> shown = shownEntries();
    selected_ = std::min(selected_, static_cast<int>(shown.size()) - 1);
    std::optional<std::string> chosen = drawEntries(shown, moveByKeys(key, selected_, shown.size()));

    ImGui::PushID(field_);
    if (std::exchange(wantsFocus_, false))
        ImGui::SetKeyboardFocusHere();
    const std::string before = typed_;
    textField("file", saves_ ? "A name, or a path" : "Part of a name, or a path", typed_, -1);
    ImGui::PopID();
    if (typed_ != before) {
        selected_ = -1;
        problem_.clear();
        toReplace_.clear();
    }
    if (!problem_.empty()) {
        wrappedLabel(problem_, toReplace_.empty() ? theme().error : theme().warning);
        report("file.problem", lastItemBox(), problem_);
    }

    // A few letters are enough for the only file that has them.
    std::error_code missing;
    const bool isPart = !saves_ && !typed_.empty() && shown.size() == 1 &&
                        !std::filesystem::exists(typedPath(question_.folder, typed_), missing);
    const std::string name = selected_ >= 0 ? shown[selected_]->name : isPart ? shown[0]->name : typed_;
    const bool replaces =
        !toReplace_.empty() && (selected_ < 0 || typedPath(question_.folder, name) == toReplace_);
    const char* verb = replaces ? "Replace" : question_.verb.c_str();
    ImGui::Dummy({0, 0});
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
    if (question_.drawOptions) {
        ImGui::SameLine(0, 0);
        question_.drawOptions();
    }
    alignRight(buttonWidth("Cancel") + ImGui::GetStyle().ItemSpacing.x + buttonWidth(verb));
    const bool cancelled = button("Cancel") || key == GLFW_KEY_ESCAPE;
    ImGui::SameLine();
    if (primaryButton(verb, !name.empty()) || key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER)
        chosen = name;
    return !cancelled && (!chosen || choose(*chosen));
}

} // namespace reticle::window
