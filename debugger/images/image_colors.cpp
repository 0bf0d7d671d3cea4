#include "debugger/images/image_colors.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

using Rgba8 = std::array<uint8_t, 4>;

std::span<const float> channelsAt(const ExpressionImage& image, size_t pixel) {
    return {image.rgba.data() + 4 * pixel, image.channels};
}

bool holdsNan(const ExpressionImage& image, size_t pixel) {
    for (uint32_t channel = 0; channel < image.channels; ++channel)
        if (std::isnan(channelsAt(image, pixel)[channel]) && (image.unknown[pixel] >> channel & 1U) == 0)
            return true;
    return false;
}

bool holdsInfinity(const ExpressionImage& image, size_t pixel) {
    return std::ranges::any_of(channelsAt(image, pixel), [](float number) { return std::isinf(number); });
}

Rgba8 colorAt(const ExpressionImage& image, size_t pixel, std::array<float, 2> range) {
    constexpr size_t square = 8;
    if (!image.reached[pixel])
        return (pixel % image.width / square + pixel / image.width / square) % 2 == 0
                   ? Rgba8{24, 32, 72, 255}
                   : Rgba8{40, 56, 112, 255};
    if (image.unknown[pixel] != 0)
        return {255, 128, 0, 255};
    if (holdsNan(image, pixel))
        return {255, 0, 255, 255};
    if (holdsInfinity(image, pixel))
        return {0, 255, 255, 255};
    Rgba8 color{0, 0, 0, 255};
    for (uint32_t channel = 0; channel < (image.channels == 2 ? 2 : 3); ++channel) {
        const double number = image.rgba[4 * pixel + (image.channels == 1 ? 0 : channel)];
        const double share = (number - range[0]) / (double{range[1]} - range[0]);
        color[channel] = static_cast<uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
    }
    return color;
}

} // namespace

ImageSummary summaryOf(const ExpressionImage& image) {
    ImageSummary summary;
    summary.ranges.resize(image.channels);
    for (size_t pixel = 0; pixel < image.reached.size(); ++pixel) {
        if (!image.reached[pixel])
            continue;
        ++summary.reached;
        summary.unknown += image.unknown[pixel] != 0 ? 1 : 0;
        summary.nans += holdsNan(image, pixel) ? 1 : 0;
        summary.infinities += holdsInfinity(image, pixel) ? 1 : 0;
        for (uint32_t channel = 0; channel < image.channels; ++channel) {
            std::optional<std::array<float, 2>>& range = summary.ranges[channel];
            if (const float number = channelsAt(image, pixel)[channel]; std::isfinite(number))
                range = range ? std::array{std::min((*range)[0], number), std::max((*range)[1], number)}
                              : std::array{number, number};
        }
    }
    return summary;
}

std::array<float, 2> displayRangeOf(const ExpressionImage& image) {
    std::vector<float> numbers;
    for (size_t pixel = 0; pixel < image.reached.size(); ++pixel)
        for (const float number : channelsAt(image, pixel).first(std::min(image.channels, 3U)))
            if (std::isfinite(number))
                numbers.push_back(number);
    if (numbers.empty())
        return {0, 1};
    const auto ranked = [&](size_t rank) {
        std::nth_element(numbers.begin(), numbers.begin() + static_cast<ptrdiff_t>(rank), numbers.end());
        return numbers[rank];
    };
    const auto spanOf = [](std::array<float, 2> range) { return double{range[1]} - range[0]; };
    const size_t outliers = numbers.size() / 100;
    const std::array whole{*std::ranges::min_element(numbers), *std::ranges::max_element(numbers)};
    const std::array most{ranked(outliers), ranked(numbers.size() - 1 - outliers)};
    if (whole[0] >= 0 && whole[1] <= 1 && (spanOf(whole) == 0 || spanOf(whole) > 0.25))
        return {0, 1};
    if (spanOf(whole) == 0)
        return {std::min(whole[0], 0.0F), std::max(whole[1], 0.0F)};
    return spanOf(most) > 0 && spanOf(most) < spanOf(whole) / 4 ? most : whole;
}

Picture colorsOf(const ExpressionImage& image, std::array<float, 2> range) {
    std::vector<Rgba8> colors;
    colors.reserve(image.reached.size());
    for (size_t pixel = 0; pixel < image.reached.size(); ++pixel)
        colors.push_back(colorAt(image, pixel, range));
    return {image.width, image.height, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(colors)};
}

} // namespace reticle
