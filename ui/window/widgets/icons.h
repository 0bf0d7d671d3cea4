// The window's icons, drawn as shapes so that they are sharp at any scale.
#pragma once

#include <imgui.h>

namespace reticle::window {

enum class Icon {
    Continue,
    StepOver,
    StepInto,
    StepOut,
    ReverseContinue,
    ReverseOver,
    ReverseInto,
    ReverseOut,
    Stop,
    Play,
    Pause,
    Rewind,
    Reticle,
    Camera,
    Close,
    Closed, // Of a tree's node.
    Open,
    Alert,
    Info,
    Menu,
    Search,
    Folder,
    File,
    Save,
    Reset,
    NextFrame,
    Pointer,
    Orbit,
};

// About 16 pixels across, into the current window.
void drawIcon(Icon icon, ImVec2 centre, ImU32 colour);

} // namespace reticle::window
