// Reads one mip level around a point: wrapping, borders, cube edges, depth comparison and weighting.
// Results are not yet swizzled. The texels of an integer format travel as their bits.
#pragma once

#include "base/texel/float4.h"
#include "base/texel/sampler.h"
#include "interpreter/texture/cube.h"
#include "interpreter/texture/texture.h"

namespace reticle {

// The limits that the emulated device has.
constexpr float maxLodBias = 16;
constexpr float maxAnisotropy = 16;
constexpr int32_t maxTexelOffset = 1 << 20;
// Texel indices stay this small, so that adding an offset to one cannot overflow.
constexpr float farthestTexel = 0x1p29F;

inline bool isCubeView(const Texture& texture) {
    return texture.type == VK_IMAGE_VIEW_TYPE_CUBE || texture.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
}
// Whether it is bound, and has texels to filter.
bool canBeSampled(const Texture& texture);
Texel borderTexel(const Texture& texture, VkBorderColor border);

struct FilterPoint {
    Direction at{}; // s, t and r; on its face for a cube.
    Int4 offset{};
    uint32_t layer = 0; // Within the view. For a cube it counts faces.
    float reference = 0;
};

class TextureFilter {
public:
    // The texture is bound, and has at least one texel.
    TextureFilter(const Texture& texture, const Sampler& sampler, bool comparesDepth);

    uint32_t dimensions() const { return dimensions_; }
    bool isCube() const { return isCube_; }

    Float4 nearest(const LevelLayout& level, const FilterPoint& point) const;
    Float4 linear(const LevelLayout& level, const FilterPoint& point) const;
    // The four texels that `linear` weighs in two dimensions, row by row.
    std::array<Float4, 4> footprint(const LevelLayout& level, const FilterPoint& point) const;

private:
    enum class Storage { Rgba8, Rgba32, Other };
    // The two neighbouring texels along each axis, and the weight of the second.
    struct Neighbours {
        Int4 first;
        Int4 second;
        Float4 weight;
    };

    Float4 inTexels(const FilterPoint& point, Int4 size) const;
    Int4 wrapped(Int4 index, Int4 size) const;
    Neighbours neighboursOf(const LevelLayout& level, const FilterPoint& point) const;
    Float4 read(const LevelLayout& level, const FilterPoint& point, int32_t x, int32_t y, int32_t z) const;
    Float4 readAnyFormat(const LevelLayout& level, const FilterPoint& point, int32_t x, int32_t y,
                         int32_t z) const;
    std::array<Float4, 4> square(const LevelLayout& level, const FilterPoint& point, const Neighbours& around,
                                 int32_t z) const;
    std::array<Float4, 4> squareOnCube(const LevelLayout& level, FilterPoint point,
                                       const Neighbours& around) const;

    const Texture& texture_;
    const Sampler& sampler_;
    bool comparesDepth_;
    bool isCube_;
    uint32_t dimensions_;
    Int4 isAxis_; // All bits for each of the dimensions.
    Storage storage_ = Storage::Other;
    const float* colorOfCode_ = nullptr; // For Rgba8.
};

inline Float4 mix(Float4 first, Float4 second, float weight) {
    return first + (second - first) * weight;
}

} // namespace reticle
