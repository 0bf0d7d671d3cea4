#include "ui/window/shell/shell.h"

#include "base/files.h"
#include "ui/window/dialogs/sheet.h"
#include "ui/window/model/value_text.h"
#include "ui/window/shell/bars.h"

#include <unistd.h>

#include <filesystem>
#include <utility>

namespace reticle::window {

void requireReadable(const std::string& path) {
    std::error_code ignored;
    // Reading it then fails, with the system's reason.
    if (::access(path.c_str(), R_OK) != 0 || std::filesystem::is_directory(path, ignored))
        readFile(path);
}

Shell::Shell(const WindowOptions& options, WindowSettings& settings, std::function<void()> wake)
    : forOthers_{.session = options.session}, settings_(settings), wake_(std::move(wake)),
      samples_(samplesIn(options.samples)), exporter_(wake_) {
    forOthers_.session.source = {.includeDirectories = options.session.source.includeDirectories,
                                 .sourceMaps = options.session.source.sourceMaps};
    open(options);
}

void Shell::open(const WindowOptions& options) {
    source_.reset();
    start_.reset();
    focus_ = Focus::Source;
    if (options.path.empty()) {
        start_.emplace(samples_, settings_.recent);
        return;
    }
    source_ = std::make_unique<OpenSource>(options, settings_, wake_);
    settings_.noteOpened(options.path);
}

void Shell::requestOpen(const std::string& path) {
    try {
        requireReadable(path);
        leaveFor({.path = path});
    } catch (const Error& error) {
        message_ = {error.what(), true};
    }
}

void Shell::leaveFor(Destination destination) {
    destination_ = std::move(destination);
    asking_ = !unsavedNames().empty();
    closed_ = destination_->quits && !asking_;
    requests_.redrawAt(Clock::now());
}

// Before anything is drawn, since a frame's pictures must outlive it.
void Shell::depart() {
    const Destination destination = *std::exchange(destination_, std::nullopt);
    closed_ = destination.quits;
    if (closed_)
        return;
    WindowOptions options = forOthers_;
    options.path = destination.path;
    open(options);
}

void Shell::pause() {
    if (source_)
        source_->workspace.pause();
}

void Shell::takeDropped(const std::string& path) {
    const std::string aimedAt = requests_.inputUnderMouse;
    if (aimedAt.empty() && !isImageName(path)) {
        requestOpen(path);
        return;
    }
    const SourceView* source = source_ ? source_->workspace.snapshot().source.get() : nullptr;
    const Input* slot = nullptr;
    for (const Input& input : source != nullptr ? std::span(source->inputs) : std::span<const Input>()) {
        const bool isFree = input.kind == Input::Kind::Texture && !input.automatic && slot == nullptr;
        slot = input.name == aimedAt || (aimedAt.empty() && isFree) ? &input : slot;
    }
    if (slot == nullptr) {
        message_ = {"An image goes into a texture slot: open a shader that has a sampler first", true};
        return;
    }
    source_->workspace.setInput(slot->name, path);
    requests_.tab = "Inputs";
}

bool Shell::isCovered() const {
    return asking_ || palette_ || dialog_ || isMenuOpen_ || cameraControls_.isSheetOpen();
}

void Shell::takeRequests() {
    if (std::optional<StatusMessage> outcome = exporter_.update())
        message_ = std::move(*outcome);
    // A sheet belongs to the source that it was opened for.
    if (const auto trace = dialog_ || palette_ ? std::nullopt : camera_.takeTraceToOpen())
        requestOpen(*trace);
    if (!requests_.source.empty())
        requestOpen(std::exchange(requests_.source, ""));
    if (!requests_.fileForInput.empty())
        askForInputFile(std::exchange(requests_.fileForInput, ""));
    if (destination_ && !asking_)
        depart();
}

std::optional<Clock::time_point> Shell::draw(const Keystrokes& keys) {
    const auto redrawAt = [this](std::optional<Clock::time_point> due) {
        if (due)
            requests_.redrawAt(*due);
    };
    if (keys.key || !keys.text.empty() || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        message_ = {};
    if (!keys.dropped.empty() && !isCovered())
        takeDropped(keys.dropped.front());
    requests_.inputUnderMouse.clear();
    redrawAt(camera_.update());
    takeRequests();
    if (source_)
        redrawAt(source_->workspace.update());

    // A sheet gives the focus back when it closes.
    const bool wasCovered = isCovered();
    if (ImGui::GetIO().WantTextInput && !wasCovered && ImGui::IsAnyItemActive())
        focus_ = Focus::None;
    const Keystrokes none;
    const Keystrokes& freeKeys = wasCovered ? none : keys;

    Box box{{0, 0}, ImGui::GetIO().DisplaySize};
    const Pane pane("window", box, {0, 0}, false);
    box = box.inset(px(6), 0);
    Box toolbar = box.cutTop(px(44)).inset(0, px(6));
    redrawAt(cameraControls_.draw(toolbar, keys));
    std::optional<Scene> scene;
    if (source_)
        scene.emplace(Scene{source_->workspace, freeKeys, focus_, requests_});
    Scene* const sceneOrNull = scene ? &*scene : nullptr;
    perform(runChosenAction(freeKeys, requests_, sceneOrNull));
    isMenuOpen_ = drawMenuButtons(toolbar, keys, requests_, sceneOrNull);
    const Box statusBar = box.cutBottom(px(28));
    if (scene)
        drawSource(*scene, toolbar, box);
    else
        drawStart(freeKeys, toolbar, box);
    redrawAt(drawStatusBar(statusBar, freeKeys, sceneOrNull, exporter_, message_));
    drawSheets(wasCovered ? keys : none, sceneOrNull);
    // What lies behind a sheet takes some frames to dim, and a tooltip to fit its new text.
    if (!wasCovered && isCovered())
        actedAt_ = Clock::now();
    if (Clock::now() < actedAt_ + std::chrono::milliseconds(250))
        redrawAt(Clock::now() + std::chrono::milliseconds(16));

    if (!requests_.action.empty() || !requests_.source.empty() || !requests_.fileForInput.empty())
        redrawAt(Clock::now());
    return std::exchange(requests_.redraw, std::nullopt);
}

void Shell::drawSource(Scene& scene, Box toolbar, Box box) {
    drawToolbar(scene, toolbar);
    // A file that has just come into view takes several frames to scroll to its line.
    const Document* document = scene.workspace.documents().current();
    if (document != nullptr && document->lineToReveal && scene.workspace.selection.view == View::Source)
        requests_.redrawAt(Clock::now());
    source_->layout.draw(scene, box);
}

void Shell::drawStart(const Keystrokes& keys, Box toolbar, Box box) {
    fill(toolbar, theme().panel, px(7));
    drawText(toolbar.inset(px(12), 0), theme().muted, "Ctrl+P finds any command, sample or recent file");
    start_->draw(box, keys, requests_);
}

void Shell::drawSheets(const Keystrokes& keys, Scene* scene) {
    if (asking_) {
        palette_.reset();
        dialog_.reset();
        asking_ = drawSheet("unsaved", px(420), std::nullopt, [&] { return drawCloseQuestion(keys); });
    } else if (dialog_) {
        if (!dialog_->draw(keys))
            dialog_.reset();
    } else if (palette_ && !palette_->draw(keys, paletteEntries(scene))) {
        palette_.reset();
    }
}

std::string Shell::unsavedNames() const {
    std::string names;
    if (!source_)
        return names;
    for (const Document& document : source_->workspace.documents().all()) {
        if (document.modified())
            names += (names.empty() ? "" : ", ") + briefPlace(document.name(), 0);
    }
    return names;
}

std::string Shell::title() const {
    if (!source_)
        return "Reticle";
    return fmt::format("{}{} - Reticle", briefPlace(source_->workspace.path(), 0),
                       unsavedNames().empty() ? "" : " *");
}

bool Shell::drawCloseQuestion(const Keystrokes& keys) {
    sheetTitle(fmt::format("Save the changes to {}?", unsavedNames()));
    wrappedLabel("They are lost if you close without saving.", theme().muted);
    ImGui::Dummy({0, px(8)});
    const bool discards = button("Don't Save");
    alignRight(buttonWidth("Keep Editing") + ImGui::GetStyle().ItemSpacing.x + buttonWidth("Save"));
    const bool stays = button("Keep Editing") || keys.key == KeyPress{GLFW_KEY_ESCAPE};
    ImGui::SameLine();
    const bool saves = primaryButton("Save") || keys.key == KeyPress{GLFW_KEY_ENTER};
    if (stays || (saves && !source_->workspace.saveAll()))
        destination_.reset();
    if (!discards && !stays && !saves)
        return true;
    requests_.redrawAt(Clock::now());
    return false;
}

} // namespace reticle::window
