#include "interpreter/texture/filter.h"

#include "base/texel/channel.h"
#include "base/texel/comparison.h"
#include "interpreter/texture/texel_input.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

constexpr int32_t borderIndex = -1;

uint32_t dimensionsOfView(VkImageViewType type) {
    if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return 1;
    return type == VK_IMAGE_VIEW_TYPE_3D ? 3 : 2;
}

// A vector comparison gives -1 where it holds.
Int4 floorToIndex(Float4 value) {
    const auto truncated = __builtin_convertvector(value, Int4);
    return truncated + (__builtin_convertvector(truncated, Float4) > value);
}

Int4 sizeOfLevel(const LevelLayout& level) {
    return Int4{static_cast<int>(level.width), static_cast<int>(level.height), static_cast<int>(level.depth),
                1};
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

} // namespace

bool canBeSampled(const Texture& texture) {
    if (texture.format == nullptr || texture.levels.empty() || texture.layers == 0)
        return false;
    const LevelLayout& base = texture.levels[0];
    if (isCubeView(texture))
        return texture.layers >= 6 && base.width == base.height && base.width > 0;
    return base.width > 0 && base.height > 0 && base.depth > 0;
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

TextureFilter::TextureFilter(const Texture& texture, const Sampler& sampler, bool comparesDepth)
    : texture_(texture), sampler_(sampler), comparesDepth_(comparesDepth), isCube_(isCubeView(texture)),
      dimensions_(dimensionsOfView(texture.type)), isAxis_(Int4{0, 1, 2, 3} < static_cast<int>(dimensions_)) {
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

inline Float4 TextureFilter::inTexels(const FilterPoint& point, Int4 size) const {
    Float4 texels =
        sampler_.unnormalizedCoordinates ? point.at : point.at * __builtin_convertvector(size, Float4);
    // The first comparison also replaces NaN.
    texels = texels > -farthestTexel ? texels : splat(-farthestTexel);
    return texels < farthestTexel ? texels : splat(farthestTexel);
}

inline Int4 TextureFilter::wrapped(Int4 index, Int4 size) const {
    index &= isAxis_;
    const Int4 isOutside = (index < 0) | (index >= size);
    const auto along = [&](size_t axis) {
        const VkSamplerAddressMode mode =
            isCube_ ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : sampler_.address[axis];
        return isOutside[axis] != 0 ? wrapOutside(index[axis], size[axis], mode) : index[axis];
    };
    return Int4{along(0), along(1), along(2), 0};
}

// On a cube the indices are not wrapped, and may lie one texel past the face.
inline TextureFilter::Neighbours TextureFilter::neighboursOf(const LevelLayout& level,
                                                             const FilterPoint& point) const {
    const Int4 size = sizeOfLevel(level);
    const Float4 fromCentre = inTexels(point, size) - 0.5F;
    const Int4 below = floorToIndex(fromCentre);
    const Float4 weight = fromCentre - __builtin_convertvector(below, Float4);
    if (isCube_) {
        const Int4 first = (below < -1) | (below >= size) ? Int4{} : below;
        return {first, first + 1, weight};
    }
    const Int4 first = below + point.offset;
    return {wrapped(first, size), wrapped(first + 1, size), weight};
}

[[gnu::noinline]] Float4 TextureFilter::readAnyFormat(const LevelLayout& level, const FilterPoint& point,
                                                      int32_t x, int32_t y, int32_t z) const {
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

[[gnu::noinline]] std::array<Float4, 4>
TextureFilter::squareOnCube(const LevelLayout& level, FilterPoint point, const Neighbours& around) const {
    const auto size = static_cast<int32_t>(level.width);
    const uint32_t face = point.layer % 6;
    const uint32_t firstFace = point.layer - face;
    std::array<Float4, 4> texels{};
    std::optional<size_t> corner;
    for (size_t index = 0; index < 4; ++index) {
        CubeTexel texel{face, (index % 2 == 0 ? around.first : around.second)[0],
                        (index < 2 ? around.first : around.second)[1]};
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

inline std::array<Float4, 4> TextureFilter::square(const LevelLayout& level, const FilterPoint& point,
                                                   const Neighbours& around, int32_t z) const {
    if (isCube_)
        return squareOnCube(level, point, around);
    const auto& [first, second, weight] = around;
    return {read(level, point, first[0], first[1], z), read(level, point, second[0], first[1], z),
            read(level, point, first[0], second[1], z), read(level, point, second[0], second[1], z)};
}

[[gnu::flatten]] Float4 TextureFilter::nearest(const LevelLayout& level, const FilterPoint& point) const {
    const Int4 size = sizeOfLevel(level);
    const Int4 index = wrapped(floorToIndex(inTexels(point, size)) + point.offset, size);
    return read(level, point, index[0], index[1], index[2]);
}

[[gnu::flatten]] Float4 TextureFilter::linear(const LevelLayout& level, const FilterPoint& point) const {
    const Neighbours around = neighboursOf(level, point);
    const Float4 weight = around.weight;
    if (dimensions_ == 1)
        return mix(read(level, point, around.first[0], 0, 0), read(level, point, around.second[0], 0, 0),
                   weight[0]);
    const auto inSlice = [&](int32_t z) {
        const auto texels = square(level, point, around, z);
        return mix(mix(texels[0], texels[1], weight[0]), mix(texels[2], texels[3], weight[0]), weight[1]);
    };
    const Float4 nearer = inSlice(around.first[2]);
    return dimensions_ == 2 ? nearer : mix(nearer, inSlice(around.second[2]), weight[2]);
}

std::array<Float4, 4> TextureFilter::footprint(const LevelLayout& level, const FilterPoint& point) const {
    return square(level, point, neighboursOf(level, point), 0);
}

} // namespace reticle
