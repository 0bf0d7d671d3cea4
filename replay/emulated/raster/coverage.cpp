#include "replay/emulated/raster/coverage.h"

#include "base/error.h"

namespace reticle::emulated {
namespace {

// The pattern of N samples starts at entry N - 1.
// clang-format off
constexpr std::array<uint8_t, 2> standardLocations[] = {
    {8, 8},
    {12, 12}, {4, 4},
    {6, 2}, {14, 6}, {2, 10}, {10, 14},
    {9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1},
    {9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
    {6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0},
};
// clang-format on

} // namespace

SamplePattern::SamplePattern(uint32_t count) : count_(count) {
    if (!std::has_single_bit(count) || count > 16)
        fail("unsupported", "the emulator cannot draw with {} samples a pixel", count);
    sixteenths_ = standardLocations + count - 1;
}

Coverage SamplePattern::cover(const Shape& shape, const PixelRect& within, Pixel quad) const {
    Coverage allowed = 0;
    for (uint32_t lane = 0; lane < 4; ++lane)
        if (const Pixel pixel = pixelOfLane(quad, lane); within.contains(pixel.x, pixel.y))
            allowed |= inLane(lane);
    if (allowed == 0)
        return 0;

    Coverage covered = 0;
    for (uint32_t sample = 0; sample < count_; ++sample) {
        const int64_t x = (int64_t{quad.x} * 16 + sixteenths_[sample][0]) * (subpixelsPerPixel / 16);
        const int64_t y = (int64_t{quad.y} * 16 + sixteenths_[sample][1]) * (subpixelsPerPixel / 16);
        // The sign bit of each of these ends up set if any edge's value is negative.
        std::array<int64_t, 4> outside{};
        for (const Edge& edge : shape.edges) {
            const int64_t value = edge.at(x, y);
            outside[0] |= value;
            outside[1] |= value + edge.perX * subpixelsPerPixel;
            outside[2] |= value + edge.perY * subpixelsPerPixel;
            outside[3] |= value + (edge.perX + edge.perY) * subpixelsPerPixel;
        }
        for (uint32_t lane = 0; lane < 4; ++lane)
            covered |= inLane(lane, (outside[lane] >= 0 ? 1U : 0U) << sample);
    }
    return covered & allowed;
}

Overlap overlapOf(const Shape& shape, const PixelRect& within, Pixel corner, int32_t size) {
    const PixelRect square{corner.x, corner.y, corner.x + size, corner.y + size};
    const PixelRect shared = intersection(square, within);
    if (shared.empty())
        return Overlap::None;
    bool isWhole = shared == square;
    const int64_t span = int64_t{size} * subpixelsPerPixel - 1;
    for (const Edge& edge : shape.edges) {
        const int64_t value =
            edge.at(int64_t{corner.x} * subpixelsPerPixel, int64_t{corner.y} * subpixelsPerPixel);
        if (value + (std::max<int64_t>(edge.perX, 0) + std::max<int64_t>(edge.perY, 0)) * span < 0)
            return Overlap::None;
        isWhole &= value + (std::min<int64_t>(edge.perX, 0) + std::min<int64_t>(edge.perY, 0)) * span >= 0;
    }
    return isWhole ? Overlap::Whole : Overlap::Partial;
}

} // namespace reticle::emulated
