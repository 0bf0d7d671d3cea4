// The camera button at the end of the toolbar, the program's state beside it, and the sheet below them.
#pragma once

#include "ui/window/capture/camera.h"
#include "ui/window/platform/input.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

class CameraControls {
public:
    explicit CameraControls(Camera& camera) : camera_(camera) {}

    // Takes its room from the right of the box. Gives the moment at which it must be drawn again.
    std::optional<Camera::TimePoint> draw(Box& toolbar, const Keystrokes& keys);
    bool isSheetOpen() const { return isSheetOpen_; }

private:
    bool drawButtons(Box& toolbar);
    void drawSheet(const Keystrokes& keys);
    void drawLauncher();
    void drawReadyPrograms();
    void drawProgram();
    void drawTraces();

    Camera& camera_;
    bool isSheetOpen_ = false;
    std::string commandLine_;
    std::string failureShown_;
    std::vector<ReadyProgram> ready_;
    Camera::TimePoint nextLook_;
};

} // namespace reticle::window
