// Everything inside the window's frame: the start page or an open source, and the sheets over them.
#pragma once

#include "ui/window/capture/camera_controls.h"
#include "ui/window/dialogs/file_dialog.h"
#include "ui/window/dialogs/palette.h"
#include "ui/window/shell/actions.h"
#include "ui/window/shell/layout.h"
#include "ui/window/shell_model/exporter.h"
#include "ui/window/start/start_page.h"

namespace reticle::window {

class Shell {
public:
    // `wake` is called from other threads when there is something new to show.
    Shell(const WindowOptions& options, WindowSettings& settings, std::function<void()> wake);

    // One frame. Gives the moment at which the next is due even if nothing happens.
    std::optional<Clock::time_point> draw(const Keystrokes& keys);

    std::string title() const;
    void pause();
    // Asks the user first if there is unsaved text.
    void requestClose() { leaveFor({.quits = true}); }
    bool closed() const { return closed_; }

private:
    struct OpenSource {
        OpenSource(const WindowOptions& options, WindowSettings& settings, const std::function<void()>& wake)
            : workspace(options, wake), layout(settings) {}

        Workspace workspace;
        Layout layout;
    };

    // Where the user goes from the open source: out, to another, or with no path to the start page.
    struct Destination {
        bool quits = false;
        std::string path;
    };

    void open(const WindowOptions& options);
    void requestOpen(const std::string& path);
    void leaveFor(Destination destination);
    void depart();
    void takeDropped(const std::string& path);
    void takeRequests();
    bool isCovered() const;
    std::string unsavedNames() const;

    void drawSource(Scene& scene, Box toolbar, Box box);
    void drawStart(const Keystrokes& keys, Box toolbar, Box box);
    void drawSheets(const Keystrokes& keys, Scene* scene);
    bool drawCloseQuestion(const Keystrokes& keys);

    // In shell_actions.cpp.
    void perform(std::string_view action);
    std::vector<PaletteEntry> paletteEntries(Scene* scene);
    FileQuestion savingQuestion(const char* title, const std::string& extension) const;
    void askToSave(std::string_view action);
    void askForInputFile(const std::string& input);
    std::string nearbyFolder() const;

    WindowOptions forOthers_; // Those of the first source's options that are about no source in particular.
    WindowSettings& settings_;
    std::function<void()> wake_;
    std::vector<SampleFile> samples_;
    Camera camera_;
    CameraControls cameraControls_{camera_};
    Exporter exporter_;
    int framesToSave_ = 60;

    // One or the other.
    std::unique_ptr<OpenSource> source_;
    std::optional<StartPage> start_;

    std::optional<Palette> palette_;
    std::optional<FileDialog> dialog_;
    std::optional<Destination> destination_;
    bool asking_ = false; // Whether the user may go there.
    bool isMenuOpen_ = false;
    Clock::time_point actedAt_; // When the last action ran or sheet opened.

    ShellRequests requests_;
    StatusMessage message_;
    Focus focus_ = Focus::Source;
    bool closed_ = false;
};

// Fails with "cannot-open" and the system's reason.
void requireReadable(const std::string& path);

} // namespace reticle::window
