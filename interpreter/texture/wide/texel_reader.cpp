#if defined(__x86_64__)
#include "interpreter/texture/wide/texel_reader.h"

#include <algorithm>
#include <utility>

namespace reticle::wide {
namespace {

Encoding encodingOf(const Texture& texture) {
    const FormatInfo& format = *texture.format;
    switch (format.format) {
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_UNORM:
    case VK_FORMAT_A8B8G8R8_UNORM_PACK32: return Encoding::Unorm8;
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
    case VK_FORMAT_A8B8G8R8_SRGB_PACK32: return Encoding::Srgb8;
    case VK_FORMAT_E5B9G9R9_UFLOAT_PACK32: return Encoding::Other;
    default: break;
    }
    const bool hasFields = format.kind == NumericKind::Unorm || format.kind == NumericKind::Ufloat ||
                           format.kind == NumericKind::Sfloat || format.kind == NumericKind::Uint ||
                           format.bits[0] == 32;
    const bool hasWords = format.blockBytes <= 2 || format.blockBytes % 4 == 0;
    return hasFields && hasWords && format.bits[0] <= 32 && !format.isCompressed() && !texture.readsStencil
               ? Encoding::Fields
               : Encoding::Other;
}

// As halfToFloat.
RETICLE_WIDE Float8 fromHalves(Int8 halves) {
    const Int8 shifted = (halves & 0x7fff) << 13;
    const Float8 size =
        choose(shifted >= 0x0f800000, Float8(shifted | 0x7f800000), Float8(shifted) * 0x1p112F);
    return Float8(Int8(size) | (halves & 0x8000) << 16);
}

} // namespace

TexelReader::TexelReader(const Texture& texture, bool swizzles)
    : texture_(texture), encoding_(encodingOf(texture)) {
    const LevelLayout& base = texture.levels.front();
    const LevelLayout& last = texture.levels.back();
    const uint32_t bytes = texture.format->blockBytes;
    // Sizes must be exact as floats, and offsets must fit a word.
    isUsable_ = texture.levels.size() <= mostLevels && texture.samples == 1 &&
                std::max({base.width, base.height, base.depth}) <= 1U << 20 &&
                last.offset + texture.layers * last.layerPitch + last.depth * last.slicePitch < INT32_MAX &&
                last.width == std::max(base.width >> (texture.levels.size() - 1), 1U) &&
                last.height == std::max(base.height >> (texture.levels.size() - 1), 1U);
    if (!isUsable_)
        return;
    // Levels are packed tightly, as ImageShape says, but a view may see them as another format.
    if (!std::has_single_bit(bytes) || ((base.offset | base.layerPitch) & (bytes - 1)) != 0 ||
        (base.rowPitch != 0 && base.rowPitch != uint64_t{base.width} * bytes))
        encoding_ = Encoding::Other;
    const int shift = std::countr_zero(bytes);
    for (size_t index = 0; index < texture.levels.size(); ++index) {
        starts_[index] = static_cast<int32_t>(texture.levels[index].offset >> shift);
        layerPitches_[index] = static_cast<int32_t>(texture.levels[index].layerPitch >> shift);
    }
    if ((encoding_ == Encoding::Unorm8 || encoding_ == Encoding::Srgb8) && texture.format->firstBit[0] != 0)
        sources_ = {2, 1, 0, 3};
    if (swizzles && hasSwizzle(texture))
        applySwizzle();
}

void TexelReader::applySwizzle() {
    const auto [r, g, b, a] = texture_.swizzle;
    const std::array swizzle{r, g, b, a};
    const std::array<int, 4> stored = sources_;
    for (size_t channel = 0; channel < 4; ++channel) {
        const VkComponentSwizzle from = swizzle[channel];
        if (from >= VK_COMPONENT_SWIZZLE_R && from <= VK_COMPONENT_SWIZZLE_A)
            sources_[channel] = stored[from - VK_COMPONENT_SWIZZLE_R];
        else if (from == VK_COMPONENT_SWIZZLE_ONE || from == VK_COMPONENT_SWIZZLE_ZERO)
            sources_[channel] = -1;
        constants_[channel] = from == VK_COMPONENT_SWIZZLE_ONE ? oneOf(texture_) : 0;
    }
}

RETICLE_AVX2 Int8 TexelReader::wordsAt(Int8 index, uint32_t word) const {
    const uint32_t bytes = texture_.format->blockBytes;
    if (bytes >= 4)
        return Int8(
            gathered(texture_.bytes + size_t{4} * word, Indices(index << std::countr_zero(bytes / 4))));
    // Whole words could reach past the last texel.
    const auto* const codes = reinterpret_cast<const uint8_t*>(texture_.bytes);
    Int8 words{};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < vectorLanes; ++lane) {
        const uint8_t* const texel = codes + size_t{bytes} * static_cast<uint32_t>(index[lane]);
        words[lane] = texel[0] | texel[bytes - 1] << 8;
    }
    return words;
}

RETICLE_AVX2 Color8 TexelReader::readFields(Int8 index) const {
    const FormatInfo& format = *texture_.format;
    Color8 color{Float8{}, Float8{}, Float8{}, Float8(all(static_cast<int>(oneOf(texture_))))};
    Int8 words{};
    uint32_t heldWord = UINT32_MAX;
    for (uint32_t channel = 0; channel < (format.hasDepth ? 1U : 4U); ++channel) {
        const int bits = format.bits[channel];
        if (bits == 0)
            continue;
        const uint32_t first = bits == 32 ? 32 * channel : format.firstBit[channel];
        if (std::exchange(heldWord, first / 32) != first / 32)
            words = wordsAt(index, heldWord);
        const auto field = Int8(Word8(words) >> (first % 32) & lowBits(bits));
        if (bits == 32 || format.kind == NumericKind::Uint)
            color[channel] = Float8(field);
        else if (format.kind == NumericKind::Unorm)
            color[channel] = toFloats(field) / static_cast<float>(lowBits(bits));
        else
            color[channel] = fromHalves(bits == 16 ? field : field << (15 - bits));
    }
    return color;
}

RETICLE_AVX2 Color8 TexelReader::readOneByOne(const Level8& level, Int8 x, Int8 row) const {
    Color8 color{};
    TexelPlace last{.x = -1};
    Color texel{};
    for (size_t lane = 0; lane < vectorLanes; ++lane) {
        const int32_t height = level.size[1][lane];
        const int32_t z = row[lane] < height ? 0 : row[lane] / height;
        const TexelPlace place{x[lane], row[lane] - z * height, z, level.layer[lane], level.level[lane]};
        if (std::memcmp(&place, &last, sizeof place) != 0)
            texel = toColor(decodeAspect(texture_, texelBytes(texture_, place).data(), place.x, place.y));
        last = place;
        for (size_t channel = 0; channel < 4; ++channel)
            color[channel][lane] = texel[channel];
    }
    return color;
}

} // namespace reticle::wide
#endif
