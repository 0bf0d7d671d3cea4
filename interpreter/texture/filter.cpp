#include "interpreter/texture/filter.h"

#include "base/texel/channel.h"
#include "base/texel/comparison.h"
#include "interpreter/texture/texel_input.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

constexpr int32_t borderIndex = -1;
// Texel indices stay this small, so that adding an offset to one cannot overflow.
constexpr float farthestTexel = 0x1p29F;

uint32_t dimensionsOfView(VkImageViewType type) {
    if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return 1;
    return type == VK_IMAGE_VIEW_TYPE_3D ? 3 : 2;
}

int32_t floorToIndex(float value) {
    const auto truncated = static_cast<int32_t>(value);
    return truncated - (static_cast<float>(truncated) > value ? 1 : 0);
}

int32_t positiveRemainder(int32_t value, int32_t period) {
    if ((period & (period - 1)) == 0)
        return value & (period - 1);
    const int32_t remainder = value % period;
    return remainder < 0 ? remainder + period : remainder;
}

int32_t wrapOutside(int32_t index, int32_t size, VkSamplerAddressMode mode) {
    switch (mode) {
    case VK_SAMPLER_ADDRESS_MODE_REPEAT: return positiveRemainder(index, size);
    case VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT: {
        const int32_t inPeriod = positiveRemainder(index, 2 * size);
        return inPeriod < size ? inPeriod : 2 * size - 1 - inPeriod;
    }
    case VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER: return borderIndex;
    case VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE:
        return std::min(index < 0 ? -1 - index : index, size - 1);
    default: return std::clamp(index, 0, size - 1);
    }
}

// A border replaces only the channels that the format has.
Texel borderTexel(const Texture& texture, VkBorderColor border) {
    const bool isWhite =
        border == VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE || border == VK_BORDER_COLOR_INT_OPAQUE_WHITE;
    const bool isOpaque =
        isWhite || border == VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK || border == VK_BORDER_COLOR_INT_OPAQUE_BLACK;
    const FormatInfo& format = *texture.format;
    Texel texel{0, 0, 0, isOpaque || format.bits[3] == 0 ? oneOf(texture) : 0};
    for (size_t channel = 0; channel < (format.hasStencil ? 1U : 3U); ++channel)
        if (isWhite && format.bits[channel] != 0)
            texel[channel] = oneOf(texture);
    return texel;
}

} // namespace

TextureFilter::TextureFilter(const Texture& texture, const Sampler& sampler, bool comparesDepth)
    : texture_(texture), sampler_(sampler), comparesDepth_(comparesDepth),
      isCube_(texture.type == VK_IMAGE_VIEW_TYPE_CUBE || texture.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY),
      dimensions_(dimensionsOfView(texture.type)) {
    const VkFormat format = texture.format->format;
    if (comparesDepth || texture.samples > 1)
        return;
    if (format == VK_FORMAT_R8G8B8A8_UNORM || format == VK_FORMAT_R8G8B8A8_SRGB) {
        storage_ = Storage::Rgba8;
        colorOfCode_ = format == VK_FORMAT_R8G8B8A8_SRGB ? srgb8ToLinear().data() : unorm8ToFloat.data();
    } else if (texture.format->bits[3] == 32) {
        storage_ = Storage::Rgba32;
    }
}

inline float TextureFilter::inTexels(const FilterPoint& point, uint32_t axis, uint32_t size) const {
    const float texels =
        sampler_.unnormalizedCoordinates ? point.at[axis] : point.at[axis] * static_cast<float>(size);
    if (std::abs(texels) < farthestTexel)
        return texels;
    return std::isnan(texels) ? 0 : std::copysign(farthestTexel, texels);
}

inline int32_t TextureFilter::wrapped(int32_t index, uint32_t axis, uint32_t size) const {
    if (static_cast<uint32_t>(index) < size)
        return index;
    return wrapOutside(index, static_cast<int32_t>(size),
                       isCube_ ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : sampler_.address[axis]);
}

inline TextureFilter::Pair TextureFilter::pairAround(const FilterPoint& point, uint32_t axis,
                                                     uint32_t size) const {
    const float fromCentre = inTexels(point, axis, size) - 0.5F;
    const int32_t below = floorToIndex(fromCentre);
    const float weight = fromCentre - static_cast<float>(below);
    if (isCube_) {
        const int32_t first = std::clamp(below, -1, static_cast<int32_t>(size) - 1);
        return {first, first + 1, weight};
    }
    const int32_t first = below + point.offset[axis];
    return {wrapped(first, axis, size), wrapped(first + 1, axis, size), weight};
}

Float4 TextureFilter::readAnyFormat(const LevelLayout& level, const FilterPoint& point, int32_t x, int32_t y,
                                    int32_t z) const {
    const auto block = texelBytes(texture_, {x, y, z, static_cast<int32_t>(point.layer),
                                             static_cast<int32_t>(&level - texture_.levels.data())});
    const auto texel = std::bit_cast<Float4>(block.empty() ? borderTexel(texture_, sampler_.border)
                                                           : decodeAspect(texture_, block.data(), x, y));
    if (!comparesDepth_)
        return texel;
    const VkCompareOp operation = sampler_.compare.value_or(VK_COMPARE_OP_LESS_OR_EQUAL);
    return Float4{passesComparison(operation, point.reference, texel[0]) ? 1.0F : 0.0F, 0, 0, 1};
}

inline Float4 TextureFilter::read(const LevelLayout& level, const FilterPoint& point, int32_t x, int32_t y,
                                  int32_t z) const {
    if (storage_ == Storage::Other || (x | y | z) < 0)
        return readAnyFormat(level, point, x, y, z);
    const std::byte* row = texture_.bytes + level.offset + point.layer * level.layerPitch +
                           z * level.slicePitch + y * level.rowPitch;
    if (storage_ == Storage::Rgba32)
        return loadFloat4(row + x * sizeof(Float4));
    const auto* codes = reinterpret_cast<const uint8_t*>(row) + x * size_t{4};
    return Float4{colorOfCode_[codes[0]], colorOfCode_[codes[1]], colorOfCode_[codes[2]],
                  unorm8ToFloat[codes[3]]};
}

std::array<Float4, 4> TextureFilter::squareOnCube(const LevelLayout& level, FilterPoint point, Pair u,
                                                  Pair v) const {
    const auto size = static_cast<int32_t>(level.width);
    const uint32_t face = point.layer % 6;
    const uint32_t firstFace = point.layer - face;
    std::array<Float4, 4> texels{};
    std::optional<size_t> corner;
    for (size_t index = 0; index < 4; ++index) {
        CubeTexel texel{face, index % 2 == 0 ? u.first : u.second, index < 2 ? v.first : v.second};
        const bool pastX = texel.x < 0 || texel.x >= size;
        const bool pastY = texel.y < 0 || texel.y >= size;
        if (pastX && pastY) {
            corner = index;
            continue;
        }
        if (pastX || pastY)
            texel = acrossCubeEdge(texel, size);
        point.layer = firstFace + texel.face;
        texels[index] = read(level, point, texel.x, texel.y, 0);
    }
    // Only three texels meet at a corner. The fourth is their mean, which is exact when they are equal.
    if (corner) {
        const Float4 own = texels[*corner ^ 3];
        const bool isInteger = oneOf(texture_) == 1;
        texels[*corner] =
            isInteger ? own : own + ((texels[*corner ^ 1] - own) + (texels[*corner ^ 2] - own)) / 3.0F;
    }
    return texels;
}

[[gnu::always_inline]] inline std::array<Float4, 4>
TextureFilter::square(const LevelLayout& level, const FilterPoint& point, Pair u, Pair v, int32_t z) const {
    if (isCube_)
        return squareOnCube(level, point, u, v);
    return {read(level, point, u.first, v.first, z), read(level, point, u.second, v.first, z),
            read(level, point, u.first, v.second, z), read(level, point, u.second, v.second, z)};
}

Float4 TextureFilter::nearest(const LevelLayout& level, const FilterPoint& point) const {
    const auto index = [&](uint32_t axis, uint32_t size) {
        return axis < dimensions_
                   ? wrapped(floorToIndex(inTexels(point, axis, size)) + point.offset[axis], axis, size)
                   : 0;
    };
    return read(level, point, index(0, level.width), index(1, level.height), index(2, level.depth));
}

Float4 TextureFilter::linear(const LevelLayout& level, const FilterPoint& point) const {
    const Pair u = pairAround(point, 0, level.width);
    if (dimensions_ == 1)
        return mix(read(level, point, u.first, 0, 0), read(level, point, u.second, 0, 0), u.weight);
    const Pair v = pairAround(point, 1, level.height);
    const auto inSlice = [&](int32_t z) {
        const auto texels = square(level, point, u, v, z);
        return mix(mix(texels[0], texels[1], u.weight), mix(texels[2], texels[3], u.weight), v.weight);
    };
    if (dimensions_ == 2)
        return inSlice(0);
    const Pair w = pairAround(point, 2, level.depth);
    return mix(inSlice(w.first), inSlice(w.second), w.weight);
}

std::array<Float4, 4> TextureFilter::footprint(const LevelLayout& level, const FilterPoint& point) const {
    return square(level, point, pairAround(point, 0, level.width), pairAround(point, 1, level.height), 0);
}

} // namespace reticle
