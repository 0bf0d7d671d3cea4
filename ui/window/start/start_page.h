// What the window shows while no source is open: samples, recent files, and the ways to open another.
#pragma once

#include "ui/window/live/miniatures.h"
#include "ui/window/panels/panel.h"
#include "ui/window/shell_model/folders.h"

namespace reticle::window {

class StartPage {
public:
    StartPage(std::vector<SampleFile> samples, const std::vector<std::string>& recent);

    // What the user chooses goes into `requests`.
    void draw(const Box& box, const Keystrokes& keys, ShellRequests& requests);

private:
    void drawCards(Box& room, ShellRequests& requests);
    void drawRecent(Box& room, ShellRequests& requests) const;
    void drawSamples(SampleFile::Kind kind, const char* title, Box& room, ShellRequests& requests) const;

    std::vector<SampleFile> samples_;
    std::vector<std::string> recent_;
    std::vector<std::string> unsaved_;
    Miniatures miniatures_;
};

} // namespace reticle::window
