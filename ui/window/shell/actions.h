// What the toolbar and the keyboard can do anywhere in the window. Each action is declared once.
#pragma once

#include "ui/window/panels/panel.h"
#include "ui/window/widgets/icons.h"

namespace reticle::window {

struct Action {
    const char* name;
    const char* keysText;
    KeyPress keys;
    void (*run)(Scene&);
    bool (*enabled)(const Scene&) = [](const Scene&) { return true; };
    std::optional<Icon> icon; // One that has an icon is on the toolbar.
    bool startsGroup = false;
};

std::span<const Action> actions();
void runPressedAction(Scene& scene);

} // namespace reticle::window
