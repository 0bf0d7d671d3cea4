// What the keys, the toolbar, the menu and the command palette can do. Each action is declared once.
#pragma once

#include "ui/window/panels/panel.h"
#include "ui/window/widgets/icons.h"

namespace reticle::window {

struct Action {
    const char* menu; // One of menuNames.
    const char* name; // No two have the same.
    KeyPress keys;
    // Null for one that needs a panel's own state: that panel asks Scene::invoked as it draws.
    void (*run)(Scene&) = nullptr;
    bool (*enabled)(const Scene&) = [](const Scene&) { return true; };
    std::optional<Icon> icon; // One that has an icon is on the toolbar.
    bool startsGroup = false;
    bool keysAreThePanels = false; // They are only shown: the panel that has the focus takes them itself.
    bool needsSource = true;       // Else it works on the start page too.
};

inline constexpr std::array menuNames{"File", "Edit", "Go", "Debug", "Picture", "View"};

std::span<const Action> actions();
std::span<const Action> shellActions();
std::span<const Action> editorActions();
std::span<const Action> valueActions();

// "Ctrl+Shift+F11"
std::string keysText(const KeyPress& keys);
// The scene is null on the start page.
bool canRun(const Action& action, const Scene* scene);
// The one whose keys were pressed, or else the one that was requested. Gives its name.
std::string_view runChosenAction(const Keystrokes& keys, ShellRequests& requests, Scene* scene);

} // namespace reticle::window
