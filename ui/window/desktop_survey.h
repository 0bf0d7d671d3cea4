// What the window would find on this desktop, without showing it.
#pragma once

#include <string>

namespace reticle::window {

// False in a build without the window. The others then find nothing.
bool isBuilt();

// Opens a hidden window, and names its OpenGL and renderer. Fails with "no-display".
std::string tryOpenGl();

struct FontFamilies {
    std::string text; // Empty where Dear ImGui's own font stands in.
    std::string code;
    bool areFirstChoice = false;
};
FontFamilies findFontFamilies();

} // namespace reticle::window
