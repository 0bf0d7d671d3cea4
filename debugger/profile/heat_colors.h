// A picture of costs or counts as colours, from black through red and yellow to white.
#pragma once

#include "base/texel/picture.h"

namespace reticle {

struct HeatPicture {
    Picture colors;  // R8G8B8A8_UNORM
    double most = 0; // The number that is white. Black is 0, and the scale is linear.
};

// For a fraction from 0 to 1.
std::array<uint8_t, 4> heatColor(double fraction);
HeatPicture heatPictureOf(const Picture& numbers);

} // namespace reticle
