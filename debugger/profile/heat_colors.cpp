#include "debugger/profile/heat_colors.h"

#include <algorithm>
#include <cmath>

namespace reticle {

std::array<uint8_t, 4> heatColor(double fraction) {
    // Each is lighter than the last, so that the order holds in grey too.
    constexpr std::array<std::array<double, 3>, 6> ramp{
        {{0, 0, 0}, {60, 20, 110}, {175, 45, 85}, {240, 120, 25}, {250, 215, 70}, {255, 255, 255}}};
    const double place = std::clamp(fraction, 0.0, 1.0) * (ramp.size() - 1);
    const size_t below = std::min(static_cast<size_t>(place), ramp.size() - 2);
    std::array<uint8_t, 4> color{0, 0, 0, 255};
    for (size_t channel = 0; channel < 3; ++channel)
        color[channel] = std::lround(
            std::lerp(ramp[below][channel], ramp[below + 1][channel], place - static_cast<double>(below)));
    return color;
}

HeatPicture heatPictureOf(const Picture& numbers) {
    const std::span<const float> values = numbers.bytes.as<float>();
    const double most = values.empty() ? 0 : *std::ranges::max_element(values);
    std::vector<std::array<uint8_t, 4>> colors;
    for (const float value : values)
        colors.push_back(heatColor(most > 0 ? value / most : 0));
    return {{numbers.width, numbers.height, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(colors)}, most};
}

} // namespace reticle
