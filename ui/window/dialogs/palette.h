// The command palette: everything that the window can do, found by typing.
#pragma once

#include "ui/window/platform/input.h"

#include <functional>

namespace reticle::window {

struct PaletteEntry {
    std::string name;
    std::string group;
    std::string keys;
    bool enabled = true;
    std::function<void()> run;
};

class Palette {
public:
    // Gives whether it stays open.
    bool draw(const Keystrokes& keys, const std::vector<PaletteEntry>& entries);

private:
    bool drawContents(const Keystrokes& keys, const std::vector<PaletteEntry>& entries);

    std::string typed_;
    int selected_ = 0;
};

} // namespace reticle::window
