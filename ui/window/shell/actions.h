// What the keys, the toolbar, the menu and the command palette can do. Each action is declared once.
#pragma once

#include "ui/window/panels/panel.h"
#include "ui/window/widgets/icons.h"

namespace reticle::window {

struct Action {
    const char* menu; // File, Edit, Go, Debug, Picture or View.
    const char* name; // No two have the same.
    KeyPress keys;
    // Null for one that needs a panel's own state: that panel asks Scene::invoked as it draws.
    void (*run)(Scene&) = nullptr;
    bool (*enabled)(const Scene&) = [](const Scene&) { return true; };
    std::optional<Icon> icon; // One that has an icon is on the toolbar.
    bool startsGroup = false;
    bool keysAreThePanels = false; // They are only shown: the panel that has the focus takes them itself.
};

std::span<const Action> actions();
std::span<const Action> editorActions();
std::span<const Action> valueActions();

// "Ctrl+Shift+F11"
std::string keysText(const KeyPress& keys);
const Action* actionForKeys(KeyPress press);
// The one whose keys were pressed, or else the one that was requested.
void runChosenAction(Scene& scene);

} // namespace reticle::window
