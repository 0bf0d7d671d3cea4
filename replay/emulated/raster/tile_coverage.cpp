#include "replay/emulated/raster/tile_coverage.h"

#include "base/texel/float4.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

// With steps below this, an edge's value changes by less than `farFromEdge` within a tile.
constexpr int64_t longestEdgeStep = 1 << 25;
constexpr int64_t farFromEdge = 1 << 30;

// An edge at one sample of each pixel of the tile's first quad. It counts whole pixels' steps, which keeps
// the sign and fits 32 bits.
struct QuadEdge {
    Int4 values;
    int32_t perX;
    int32_t perY;

    Int4 at(Pixel fromTile) const { return values + (perX * fromTile.x + perY * fromTile.y); }
};

QuadEdge quadEdgeOf(const Edge& edge, int64_t x, int64_t y) {
    static_assert(subpixelsPerPixel == 1 << 8);
    const auto first = static_cast<int32_t>(std::clamp(edge.at(x, y) >> 8, -farFromEdge, farFromEdge));
    const auto perX = static_cast<int32_t>(edge.perX);
    const auto perY = static_cast<int32_t>(edge.perY);
    return {first + Int4{0, perX, perY, perX + perY}, perX, perY};
}

// Sample 0 of each lane whose value is not negative.
Coverage coverageOfSigns(Int4 values) {
    using Short4 = int16_t __attribute__((vector_size(8)));
    return std::bit_cast<Coverage>(__builtin_convertvector(values >= 0, Short4)) & inEveryLane(1);
}

} // namespace

std::array<Coverage, quadsPerTile> coverTile(const SamplePattern& pattern, const Shape& shape,
                                             const PixelRect& within, Pixel tile) {
    std::array<Coverage, quadsPerTile> covered{};
    if (std::ranges::any_of(shape.edges, [](const Edge& edge) {
            return std::max(std::abs(edge.perX), std::abs(edge.perY)) >= longestEdgeStep;
        })) {
        for (uint32_t index = 0; index < quadsPerTile; ++index)
            covered[index] = pattern.cover(shape, within, quadOfTile(tile, index));
        return covered;
    }

    const PixelRect shared = intersection(within, {tile.x, tile.y, tile.x + tileSize, tile.y + tileSize});
    const PixelRect own{shared.left - tile.x, shared.top - tile.y, shared.right - tile.x,
                        shared.bottom - tile.y};
    for (uint32_t sample = 0; sample < pattern.count(); ++sample) {
        const auto inSubpixels = [](int32_t pixel, float part) {
            return int64_t{pixel} * subpixelsPerPixel + static_cast<int64_t>(part * subpixelsPerPixel);
        };
        std::array<QuadEdge, 4> edges;
        for (size_t index = 0; index < edges.size(); ++index)
            edges[index] = quadEdgeOf(shape.edges[index], inSubpixels(tile.x, pattern.x(sample)),
                                      inSubpixels(tile.y, pattern.y(sample)));
        for (Pixel quad{0, own.top & ~1}; quad.y < own.bottom; quad.y += 2) {
            const Int4 rows = quad.y + Int4{0, 0, 1, 1};
            for (quad.x = own.left & ~1; quad.x < own.right; quad.x += 2) {
                const Int4 columns = quad.x + Int4{0, 1, 0, 1};
                const Int4 signs = (rows - own.top) | (own.bottom - 1 - rows) | (columns - own.left) |
                                   (own.right - 1 - columns) | edges[0].at(quad) | edges[1].at(quad) |
                                   edges[2].at(quad) | edges[3].at(quad);
                covered[laneInTile(quad) / 4] |= coverageOfSigns(signs) << sample;
            }
        }
    }
    return covered;
}

} // namespace reticle::emulated
