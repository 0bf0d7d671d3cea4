#include "replay/emulated/raster/color_target.h"

#include "base/error.h"
#include "base/texel/channel.h"

#include <cmath>

namespace reticle::emulated {
namespace {

struct BlendInputs {
    Float4 source, second, stored, constants;
};

Float4 blendFactor(VkBlendFactor factor, const BlendInputs& in) {
    switch (factor) {
    case VK_BLEND_FACTOR_ONE: return splat(1);
    case VK_BLEND_FACTOR_SRC_COLOR: return in.source;
    case VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR: return 1 - in.source;
    case VK_BLEND_FACTOR_DST_COLOR: return in.stored;
    case VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR: return 1 - in.stored;
    case VK_BLEND_FACTOR_SRC_ALPHA: return splat(in.source[3]);
    case VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA: return splat(1 - in.source[3]);
    case VK_BLEND_FACTOR_DST_ALPHA: return splat(in.stored[3]);
    case VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA: return splat(1 - in.stored[3]);
    case VK_BLEND_FACTOR_CONSTANT_COLOR: return in.constants;
    case VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR: return 1 - in.constants;
    case VK_BLEND_FACTOR_CONSTANT_ALPHA: return splat(in.constants[3]);
    case VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA: return splat(1 - in.constants[3]);
    case VK_BLEND_FACTOR_SRC_ALPHA_SATURATE: {
        const float least = std::min(in.source[3], 1 - in.stored[3]);
        return Float4{least, least, least, 1};
    }
    case VK_BLEND_FACTOR_SRC1_COLOR: return in.second;
    case VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR: return 1 - in.second;
    case VK_BLEND_FACTOR_SRC1_ALPHA: return splat(in.second[3]);
    case VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA: return splat(1 - in.second[3]);
    default: return splat(0);
    }
}

Float4 blendEquation(VkBlendOp operation, VkBlendFactor sourceFactor, VkBlendFactor storedFactor,
                     const BlendInputs& in) {
    // As on devices, the factor ZERO also removes a NaN or an infinity.
    const auto term = [&](Float4 color, VkBlendFactor factor) {
        return factor == VK_BLEND_FACTOR_ZERO ? splat(0) : color * blendFactor(factor, in);
    };
    switch (operation) {
    case VK_BLEND_OP_SUBTRACT: return term(in.source, sourceFactor) - term(in.stored, storedFactor);
    case VK_BLEND_OP_REVERSE_SUBTRACT: return term(in.stored, storedFactor) - term(in.source, sourceFactor);
    case VK_BLEND_OP_MIN: return in.source < in.stored ? in.source : in.stored;
    case VK_BLEND_OP_MAX: return in.source > in.stored ? in.source : in.stored;
    default: return term(in.source, sourceFactor) + term(in.stored, storedFactor);
    }
}

// The number of a VkLogicOp is its truth table.
uint32_t applyLogic(VkLogicOp operation, uint32_t source, uint32_t stored) {
    const auto when = [&](uint32_t row, uint32_t bits) { return (operation & row) != 0 ? bits : 0; };
    return when(1, source & stored) | when(2, source & ~stored) | when(4, ~source & stored) |
           when(8, ~source & ~stored);
}

} // namespace

ColorTarget::ColorTarget(const Surface& surface, const BlendState& state, size_t attachment)
    : surface_(surface) {
    const FormatInfo& format = *surface.format;
    if (format.bits[0] == 64)
        fail("unsupported", "the emulator cannot draw into {}", format.name);
    if (attachment < state.attachments.size())
        blend_ = state.attachments[attachment];
    if (state.logicOp || format.isInteger())
        blend_.blendEnable = VK_FALSE;

    const bool takesLogic =
        format.isInteger() || format.kind == NumericKind::Unorm || format.kind == NumericKind::Snorm;
    if (state.logicOp && takesLogic)
        logicOp_ = *state.logicOp;
    constants_ = inRange(toTexel(state.constants));

    replaces_ = logicOp_ == VK_LOGIC_OP_COPY;
    for (uint32_t channel = 0; channel < format.channels; ++channel) {
        const uint32_t first = format.firstBit[channel];
        if (((blend_.colorWriteMask >> channel) & 1U) != 0)
            writtenBits_[first / 32] |= lowBits(format.bits[channel]) << (first % 32);
        else
            replaces_ = false;
    }
}

Float4 ColorTarget::inRange(const Texel& color) const {
    auto values = std::bit_cast<Float4>(color);
    const NumericKind kind = surface_.format->kind;
    if (kind == NumericKind::Sfloat || kind == NumericKind::Ufloat)
        return values;
    const Float4 lowest = splat(kind == NumericKind::Snorm ? -1.0F : 0.0F);
    values = values > lowest ? values : lowest;
    return values < 1 ? values : splat(1);
}

Texel ColorTarget::blended(const Texel& color, const Texel& second, const Texel& stored) const {
    const BlendInputs in{inRange(color), inRange(second), std::bit_cast<Float4>(stored), constants_};
    Float4 result =
        blendEquation(blend_.colorBlendOp, blend_.srcColorBlendFactor, blend_.dstColorBlendFactor, in);
    result[3] =
        blendEquation(blend_.alphaBlendOp, blend_.srcAlphaBlendFactor, blend_.dstAlphaBlendFactor, in)[3];
    return std::bit_cast<Texel>(result);
}

void ColorTarget::write(std::byte* texel, const Texel& color, const Texel& second) const {
    const FormatInfo& format = *surface_.format;
    const Texel value = blends() ? blended(color, second, decodeTexel(format, texel)) : color;
    if (replaces_) {
        encodeTexel(format, value, texel);
        return;
    }
    Texel source{};
    Texel stored{};
    encodeTexel(format, value, reinterpret_cast<std::byte*>(source.data()));
    std::memcpy(stored.data(), texel, format.blockBytes);
    for (size_t word = 0; word < 4; ++word)
        stored[word] = (stored[word] & ~writtenBits_[word]) |
                       (applyLogic(logicOp_, source[word], stored[word]) & writtenBits_[word]);
    std::memcpy(texel, stored.data(), format.blockBytes);
}

} // namespace reticle::emulated
