// Which samples a shape covers. Pixels are taken in quads, and quads in tiles of 8x8 pixels.
#pragma once

#include "replay/emulated/raster/shape.h"

namespace reticle::emulated {

constexpr int32_t tileSize = 8;
constexpr uint32_t quadsPerTile = 16;

// The samples of a quad: 16 bits for each of its lanes.
using Coverage = uint64_t;

constexpr Coverage inEveryLane(uint32_t samples) {
    return (samples & 0xffffU) * Coverage{0x0001'0001'0001'0001};
}

constexpr Coverage inLane(uint32_t lane, uint32_t samples = 0xffffU) {
    return Coverage{samples & 0xffffU} << (16 * lane);
}

constexpr uint32_t samplesOfLane(Coverage coverage, uint32_t lane) {
    return (coverage >> (16 * lane)) & 0xffffU;
}

// Bit n is set if lane n has any sample.
constexpr uint32_t lanesOf(Coverage coverage) {
    const auto bit = [&](uint32_t lane) { return samplesOfLane(coverage, lane) != 0 ? 1U << lane : 0U; };
    return bit(0) | bit(1) | bit(2) | bit(3);
}

struct Pixel {
    int32_t x = 0;
    int32_t y = 0;
};

constexpr Pixel pixelOfLane(Pixel quad, uint32_t lane) {
    return {quad.x + static_cast<int32_t>(lane & 1U), quad.y + static_cast<int32_t>((lane >> 1) & 1U)};
}

// Quads go in Z order, so that any aligned run of them is a compact block.
constexpr Pixel quadOfTile(Pixel tile, uint32_t index) {
    return {tile.x + static_cast<int32_t>((index & 1U) * 2 + (index & 4U)),
            tile.y + static_cast<int32_t>((index & 2U) + (index & 8U) / 2)};
}

// Four times the index of the pixel's quad in its tile, plus its lane.
constexpr uint32_t laneInTile(Pixel pixel) {
    const auto spread = [](uint32_t bits) { return (bits & 1U) | (bits & 2U) << 1 | (bits & 4U) << 2; };
    return spread(pixel.x) | spread(pixel.y) << 1;
}

// Vulkan's standard sample locations.
class SamplePattern {
public:
    // Fails with "unsupported" unless the count is 1, 2, 4, 8 or 16.
    explicit SamplePattern(uint32_t count);

    uint32_t count() const { return count_; }
    uint32_t all() const { return (1U << count_) - 1; }
    // In pixels from the pixel's top left corner.
    float x(uint32_t sample) const { return static_cast<float>(sixteenths_[sample][0]) / 16; }
    float y(uint32_t sample) const { return static_cast<float>(sixteenths_[sample][1]) / 16; }

    // Of the quad's pixels that lie within the rectangle.
    Coverage cover(const Shape& shape, const PixelRect& within, Pixel quad) const;

private:
    uint32_t count_;
    const std::array<uint8_t, 2>* sixteenths_ = nullptr;
};

enum class Overlap : uint8_t { None, Partial, Whole };

// Of the shape's part inside `within` with a square. It may say Partial for either of the others.
Overlap overlapOf(const Shape& shape, const PixelRect& within, Pixel corner, int32_t size);

} // namespace reticle::emulated
