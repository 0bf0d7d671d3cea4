// A picture as the bytes of an image file.
#pragma once

#include "base/texel/picture.h"

#include <string>

namespace reticle {

// Eight bits a channel, as the screen shows it.
std::string encodePng(const Picture& picture);
// RGBA as 32-bit floats, with nothing clamped.
std::string encodeExr(const Picture& picture);

} // namespace reticle
