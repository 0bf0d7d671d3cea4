#include "ui/window/frame_model/image_shading.h"

#include "base/texel/channel.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace reticle::window {
namespace {

using Channels = std::array<double, 4>;

bool hasNan(const Channels& channels) {
    return std::ranges::any_of(channels, [](double value) { return std::isnan(value); });
}

bool hasInfinity(const Channels& channels) {
    return std::ranges::any_of(channels, [](double value) { return std::isinf(value); });
}

uint8_t screenCode(double value, double black, double white, bool gamma) {
    const double share = (value - black) / (white - black);
    const float confined = std::isnan(share) ? 0 : static_cast<float>(std::clamp(share, 0.0, 1.0));
    return gamma ? linearToSrgb8(confined) : std::lround(confined * 255);
}

std::array<uint8_t, 4> shadeTexel(const Channels& texel, const Shading& shading) {
    if (shading.marksNan && hasNan(texel))
        return nanPaint;
    if (shading.marksNan && hasInfinity(texel))
        return infinityPaint;
    if (std::ranges::count(shading.channels, true) == 1) {
        const size_t only = std::ranges::find(shading.channels, true) - shading.channels.begin();
        const uint8_t grey = screenCode(texel[only], shading.black, shading.white, shading.gamma && only < 3);
        return {grey, grey, grey, 255};
    }
    std::array<uint8_t, 4> paint{0, 0, 0,
                                 shading.channels[3] ? screenCode(texel[3], 0, 1, false) : uint8_t{255}};
    for (size_t i = 0; i < 3; ++i) {
        if (shading.channels[i])
            paint[i] = screenCode(texel[i], shading.black, shading.white, shading.gamma);
    }
    return paint;
}

} // namespace

PictureRange rangeOf(const Picture& picture) {
    PictureRange range;
    range.least.fill(std::numeric_limits<double>::max());
    range.most.fill(std::numeric_limits<double>::lowest());
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            const Channels texel = pixelAt(picture, x, y);
            range.nanPixels += hasNan(texel) ? 1 : 0;
            range.infinitePixels += hasInfinity(texel) ? 1 : 0;
            for (size_t i = 0; i < texel.size(); ++i) {
                if (!std::isfinite(texel[i]))
                    continue;
                range.least[i] = std::min(range.least[i], texel[i]);
                range.most[i] = std::max(range.most[i], texel[i]);
            }
        }
    }
    return range;
}

void fitRange(Shading& shading, const PictureRange& range) {
    double least = std::numeric_limits<float>::max();
    double most = -least;
    for (size_t i = 0; i < shading.channels.size(); ++i) {
        if (shading.channels[i]) {
            least = std::min(least, range.least[i]);
            most = std::max(most, range.most[i]);
        }
    }
    if (least > most)
        return;
    // A picture of one value is measured from zero.
    shading.black = static_cast<float>(least < most ? least : std::min(least, 0.0));
    shading.white = static_cast<float>(least < most ? most : std::max(most, 1.0));
}

Shading usualShading(const Picture& picture, const PictureRange& range) {
    const FormatInfo& format = formatInfo(picture.format);
    Shading shading;
    for (size_t i = 1; i < 3; ++i)
        shading.channels[i] = i < format.channels && !format.hasDepth;
    // A Shadertoy's picture is opaque, and holds floats that are meant for the screen as they are.
    const bool holdsLight = format.kind == NumericKind::Sfloat || format.kind == NumericKind::Ufloat;
    shading.gamma =
        format.kind == NumericKind::Srgb || (holdsLight && format.channels >= 3 && !picture.opaque);
    if (format.hasDepth || format.isInteger())
        fitRange(shading, range);
    return shading;
}

Bytes shade(const Picture& picture, const Shading& shading) {
    Bytes rgba8(size_t{picture.width} * picture.height * 4);
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            const std::array<uint8_t, 4> paint = shadeTexel(pixelAt(picture, x, y), shading);
            std::memcpy(&rgba8[(size_t{y} * picture.width + x) * 4], paint.data(), paint.size());
        }
    }
    return rgba8;
}

Picture reduced(const Picture& picture, uint32_t longestSide) {
    const uint32_t stride = (std::max(picture.width, picture.height) + longestSide - 1) / longestSide;
    if (stride <= 1)
        return picture;
    Picture small = picture;
    small.width = (picture.width + stride - 1) / stride;
    small.height = (picture.height + stride - 1) / stride;
    const size_t size = formatInfo(picture.format).blockBytes;
    Bytes bytes;
    for (size_t y = 0; y < picture.height; y += stride) {
        for (size_t x = 0; x < picture.width; x += stride) {
            const auto texel = picture.bytes.bytes().subspan((y * picture.width + x) * size, size);
            bytes.insert(bytes.end(), texel.begin(), texel.end());
        }
    }
    small.bytes = Blob(std::move(bytes));
    return small;
}

} // namespace reticle::window
