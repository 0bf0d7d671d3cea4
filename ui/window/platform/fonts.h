// The window's typefaces, found through fontconfig.
#pragma once

#include <imgui.h>

namespace reticle::window {

struct Fonts {
    ImFont* text = nullptr;
    ImFont* strong = nullptr;
    ImFont* code = nullptr;
    ImFont* heading = nullptr;
};

// They replace those loaded before. On a machine with no fonts at all, each is Dear ImGui's own.
Fonts loadFonts(float scale);

} // namespace reticle::window
