// An expression image in a few figures, and in colours.
#pragma once

#include "base/texel/picture.h"
#include "debugger/expression_image.h"

namespace reticle {

struct ImageSummary {
    uint64_t reached = 0;
    // Those that have such a channel.
    uint64_t unknown = 0;
    uint64_t nans = 0;
    uint64_t infinities = 0;
    // The least and the greatest finite number of each channel, where it has any.
    std::vector<std::optional<std::array<float, 2>>> ranges;
};

ImageSummary summaryOf(const ExpressionImage& image);

// What black and white should stand for: 0 and 1 for a colour, else the range without far outliers.
std::array<float, 2> displayRangeOf(const ExpressionImage& image);

// RGBA8. One channel is grey, and a fourth is not shown. What was not reached is a blue chequerboard; NaN is
// magenta, an infinity cyan, and what has no value orange.
Picture colorsOf(const ExpressionImage& image, std::array<float, 2> range);

} // namespace reticle
