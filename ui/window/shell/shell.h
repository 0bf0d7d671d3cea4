// Everything inside the window's frame.
#pragma once

#include "ui/window/capture/camera_controls.h"
#include "ui/window/shell/layout.h"

namespace reticle::window {

class Shell {
public:
    Shell(Workspace& workspace, CameraControls& camera) : workspace_(workspace), camera_(camera) {}

    // One frame. Gives the moment at which the next is due even if nothing happens.
    std::optional<Clock::time_point> draw(const Keystrokes& keys);

    std::string title() const;
    // Asks the user first if there is unsaved text.
    void requestClose();
    bool isAskingToClose() const { return asking_; }
    bool closed() const { return closed_; }

private:
    std::string unsavedNames() const;
    void drawCloseQuestion(const Keystrokes& keys);

    Workspace& workspace_;
    CameraControls& camera_;
    Layout layout_;
    ShellRequests requests_;
    Focus focus_ = Focus::Source;
    bool asking_ = false;
    bool closed_ = false;
};

} // namespace reticle::window
