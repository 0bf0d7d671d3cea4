// Values and places in the few words that fit a row of a panel.
#pragma once

#include "ui/window/model/snapshot.h"

namespace reticle::window {

// On one line, with floats cut to six digits and long arrays to their first elements.
std::string briefText(const Value& value);
// Red, green and blue, if the value could be a colour.
std::optional<std::array<float, 3>> colourOf(const Value& value);

// "Pixel 80, 45"
std::string describe(const Target& target);
// Why the invocation stands where it does: "Breakpoint".
std::string describe(const Stop& stop);
// "noise.glsl:12", without folders. Empty for no file.
std::string briefPlace(const std::string& file, int line);

} // namespace reticle::window
