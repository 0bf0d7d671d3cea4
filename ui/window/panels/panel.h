// A panel is one tab of the window. It draws the workspace's snapshot and passes on what the user does.
// To add one, write a file in this folder, declare its maker here, and give it a place in shell/layout.cpp.
#pragma once

#include "ui/window/model/workspace.h"
#include "ui/window/platform/input.h"
#include "ui/window/widgets/panes.h"

namespace reticle::window {

enum class Focus { None, Source, Picture };

// What a panel can ask of the shell, which does it by the next frame.
struct ShellRequests {
    std::string action;          // By its name in shell/actions.cpp.
    std::string tab;             // To bring to the front, by its title.
    std::string source;          // To open in this one's place.
    std::string fileForInput;    // An input for which the user is to choose a file.
    std::string inputUnderMouse; // The one that a dropped file would go to.
    std::optional<Clock::time_point> redraw;

    // The window sleeps unless something happens, so what moves by itself asks for its next frame.
    void redrawAt(Clock::time_point when) { redraw = std::min(when, redraw.value_or(when)); }
};

// What a frame is drawn from.
struct Scene {
    Workspace& workspace;
    const Keystrokes& keys;
    Focus& focus;
    ShellRequests& requests;
    std::string_view action; // The one that a key, a menu or the palette chose for this frame.

    bool invoked(std::string_view name) const { return action == name; }
    const Snapshot& snapshot() const { return workspace.snapshot(); }
    Keystrokes keysFor(Focus panel) const { return focus == panel ? keys : Keystrokes(); }
};

class Panel {
public:
    virtual ~Panel() = default;

    // Absent while the source has nothing for this panel to show.
    virtual std::optional<Tab> tab(Scene& scene) const = 0;
    // Into the current window, which is the panel's own.
    virtual void draw(Scene& scene) = 0;
    // False for one that fits itself to the room it has.
    virtual bool scrolls() const { return true; }
};

std::unique_ptr<Panel> makePicturePanel();
std::unique_ptr<Panel> makeBufferPanel();
std::unique_ptr<Panel> makeThreadsPanel();
std::unique_ptr<Panel> makeVariablesPanel();
std::unique_ptr<Panel> makeGlobalsPanel();
std::unique_ptr<Panel> makeInputsPanel();
std::unique_ptr<Panel> makeInstructionsPanel();
std::unique_ptr<Panel> makeWatchesPanel();
std::unique_ptr<Panel> makeCallStackPanel();
std::unique_ptr<Panel> makeBreakpointsPanel();
std::unique_ptr<Panel> makeProblemsPanel();

} // namespace reticle::window
