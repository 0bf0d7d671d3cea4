// Turns a picture of any format into colours for the screen.
#pragma once

#include "base/texel/picture.h"

namespace reticle::window {

struct Shading {
    std::array<bool, 4> channels{true, true, true, false}; // One alone is shown as grey.
    float black = 0;
    float white = 1;
    bool gamma = false; // Whether to encode linear light as sRGB.
    bool marksNan = true;

    bool operator==(const Shading&) const = default;
};

// Red, green, blue and alpha, as Shading::marksNan paints them.
constexpr std::array<uint8_t, 4> nanPaint{255, 0, 255, 255};
constexpr std::array<uint8_t, 4> infinityPaint{0, 255, 255, 255};

struct PictureRange {
    // Of each channel's finite values. `least` is above `most` where there is none.
    std::array<double, 4> least{};
    std::array<double, 4> most{};
    uint64_t nanPixels = 0;
    uint64_t infinitePixels = 0;
};

PictureRange rangeOf(const Picture& picture);
// Sets black and white to the least and the most of the channels that are shown.
void fitRange(Shading& shading, const PictureRange& range);
// What suits the format: depth and integers are stretched, and colours in linear light get gamma.
Shading usualShading(const Picture& picture, const PictureRange& range);

Bytes shade(const Picture& picture, const Shading& shading);
// At most `longestSide` pixels each way, by taking the nearest.
Picture reduced(const Picture& picture, uint32_t longestSide);

} // namespace reticle::window
