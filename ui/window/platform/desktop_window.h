// The window on the desktop, with its OpenGL and Dear ImGui contexts.
#pragma once

#include "ui/window/platform/input.h"

#include <chrono>
#include <memory>

namespace reticle::window {

class DesktopWindow {
public:
    // Sizes are at a scale of 1. Fails with "no-display".
    explicit DesktopWindow(std::optional<std::array<int, 2>> size);
    ~DesktopWindow();

    // How large things are drawn: 2 on a display of twice the usual density.
    float scale() const { return scale_; }
    std::array<int, 2> size() const;
    void setTitle(const std::string& title);
    // Whether the user asked to close it since the last call.
    bool takeCloseRequest();
    bool isMinimized() const;

    // Sleeps until there is a reason to draw: an event, wake(), or the deadline.
    void waitForFrame(std::optional<std::chrono::steady_clock::time_point> deadline);
    // From any thread.
    static void wake();

    Keystrokes beginFrame();
    void endFrame();

private:
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    InputQueue input_;
    float scale_;
    std::string title_;
    int framesOwed_ = 1;
};

} // namespace reticle::window
