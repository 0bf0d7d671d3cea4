#include "interpreter/texture/texture.h"

#include "interpreter/texture/texel_input.h"

#include <bit>

namespace reticle {
namespace {

bool isIndexBelow(int32_t index, size_t count) {
    return index >= 0 && static_cast<size_t>(index) < count;
}

} // namespace

uint32_t oneOf(const Texture& texture) {
    return texture.readsStencil || texture.format->isInteger() ? 1 : std::bit_cast<uint32_t>(1.0F);
}

Texel decodeAspect(const Texture& texture, const std::byte* block, uint32_t x, uint32_t y) {
    const FormatInfo& format = *texture.format;
    const Texel texel = decodeTexel(format, block, x % 4, y % 4);
    if (format.hasDepth && format.hasStencil)
        return {texel[texture.readsStencil ? 1 : 0], 0, 0, oneOf(texture)};
    return texel;
}

bool hasSwizzle(const Texture& texture) {
    const auto [r, g, b, a] = texture.swizzle;
    return (r | g | b | a) != VK_COMPONENT_SWIZZLE_IDENTITY;
}

Texel swizzled(const Texture& texture, const Texel& texel) {
    const auto pick = [&](VkComponentSwizzle swizzle, size_t own) {
        if (swizzle >= VK_COMPONENT_SWIZZLE_R && swizzle <= VK_COMPONENT_SWIZZLE_A)
            return texel[swizzle - VK_COMPONENT_SWIZZLE_R];
        if (swizzle == VK_COMPONENT_SWIZZLE_ONE)
            return oneOf(texture);
        return swizzle == VK_COMPONENT_SWIZZLE_ZERO ? 0U : texel[own];
    };
    const auto [r, g, b, a] = texture.swizzle;
    return {pick(r, 0), pick(g, 1), pick(b, 2), pick(a, 3)};
}

std::span<std::byte> texelBytes(const Texture& texture, const TexelPlace& place) {
    if (texture.format == nullptr || !isIndexBelow(place.level, texture.levels.size()))
        return {};
    const LevelLayout& level = texture.levels[place.level];
    if (!isIndexBelow(place.x, level.width) || !isIndexBelow(place.y, level.height) ||
        !isIndexBelow(place.z, level.depth) || !isIndexBelow(place.layer, texture.layers) ||
        !isIndexBelow(place.sample, texture.samples))
        return {};
    const FormatInfo& format = *texture.format;
    const uint64_t column = format.isCompressed() ? place.x / format.blockWidth : place.x;
    const uint64_t row = format.isCompressed() ? place.y / format.blockHeight : place.y;
    return {texture.bytes + level.offset + place.layer * level.layerPitch + place.z * level.slicePitch +
                row * level.rowPitch + (column * texture.samples + place.sample) * format.blockBytes,
            format.blockBytes};
}

Texel fetchTexel(const Texture& texture, const TexelPlace& place) {
    if (texture.format == nullptr)
        return {};
    const std::span<const std::byte> block = texelBytes(texture, place);
    const bool lacksAlpha = texture.format->bits[3] == 0 && texture.format->bits[0] != 64;
    const Texel texel = block.empty() ? Texel{0, 0, 0, lacksAlpha ? oneOf(texture) : 0}
                                      : decodeAspect(texture, block.data(), place.x, place.y);
    return hasSwizzle(texture) ? swizzled(texture, texel) : texel;
}

} // namespace reticle
