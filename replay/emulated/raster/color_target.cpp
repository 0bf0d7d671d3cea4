#include "replay/emulated/raster/color_target.h"

#include "base/error.h"
#include "replay/emulated/raster/quad_codecs.h"

#include <cmath>

namespace reticle::emulated {
namespace {

struct BlendInputs {
    QuadColor source, second, stored;
    Float4 constants;
};

inline Float4 blendFactor(VkBlendFactor factor, size_t channel, const BlendInputs& in) {
    switch (factor) {
    case VK_BLEND_FACTOR_ONE: return splat(1);
    case VK_BLEND_FACTOR_SRC_COLOR: return in.source[channel];
    case VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR: return 1 - in.source[channel];
    case VK_BLEND_FACTOR_DST_COLOR: return in.stored[channel];
    case VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR: return 1 - in.stored[channel];
    case VK_BLEND_FACTOR_SRC_ALPHA: return in.source[3];
    case VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA: return 1 - in.source[3];
    case VK_BLEND_FACTOR_DST_ALPHA: return in.stored[3];
    case VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA: return 1 - in.stored[3];
    case VK_BLEND_FACTOR_CONSTANT_COLOR: return splat(in.constants[channel]);
    case VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR: return splat(1 - in.constants[channel]);
    case VK_BLEND_FACTOR_CONSTANT_ALPHA: return splat(in.constants[3]);
    case VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA: return splat(1 - in.constants[3]);
    case VK_BLEND_FACTOR_SRC_ALPHA_SATURATE: {
        const Float4 room = 1 - in.stored[3];
        return channel == 3 ? splat(1) : room < in.source[3] ? room : in.source[3];
    }
    case VK_BLEND_FACTOR_SRC1_COLOR: return in.second[channel];
    case VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR: return 1 - in.second[channel];
    case VK_BLEND_FACTOR_SRC1_ALPHA: return in.second[3];
    case VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA: return 1 - in.second[3];
    default: return splat(0);
    }
}

inline Float4 blendEquation(VkBlendOp operation, VkBlendFactor sourceFactor, VkBlendFactor storedFactor,
                            size_t channel, const BlendInputs& in) {
    const Float4 source = in.source[channel];
    const Float4 stored = in.stored[channel];
    if (operation == VK_BLEND_OP_MIN || operation == VK_BLEND_OP_MAX)
        return (operation == VK_BLEND_OP_MIN ? source < stored : source > stored) ? source : stored;
    // As on devices, the factor ZERO also removes a NaN or an infinity.
    const auto term = [&](Float4 color, VkBlendFactor factor) {
        return factor == VK_BLEND_FACTOR_ZERO ? splat(0) : color * blendFactor(factor, channel, in);
    };
    const Float4 ofSource = term(source, sourceFactor);
    const Float4 ofStored = term(stored, storedFactor);
    return operation == VK_BLEND_OP_SUBTRACT           ? ofSource - ofStored
           : operation == VK_BLEND_OP_REVERSE_SUBTRACT ? ofStored - ofSource
                                                       : ofSource + ofStored;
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
    constants_ = inRange(std::bit_cast<Float4>(state.constants));

    replaces_ = logicOp_ == VK_LOGIC_OP_COPY;
    for (uint32_t channel = 0; channel < format.channels; ++channel) {
        const uint32_t first = format.firstBit[channel];
        if (((blend_.colorWriteMask >> channel) & 1U) != 0)
            writtenBits_[first / 32] |= lowBits(format.bits[channel]) << (first % 32);
        else
            replaces_ = false;
    }
}

Float4 ColorTarget::inRange(Float4 values) const {
    const NumericKind kind = surface_.format->kind;
    if (kind == NumericKind::Sfloat || kind == NumericKind::Ufloat)
        return values;
    const Float4 lowest = splat(kind == NumericKind::Snorm ? -1.0F : 0.0F);
    values = values > lowest ? values : lowest;
    return values < 1 ? values : splat(1);
}

[[gnu::flatten]] QuadColor ColorTarget::blended(const QuadColor& color, const QuadColor& second,
                                                const QuadColor& stored) const {
    const auto confined = [&](const QuadColor& given) {
        return QuadColor{inRange(given[0]), inRange(given[1]), inRange(given[2]), inRange(given[3])};
    };
    const BlendInputs in{confined(color), confined(second), stored, constants_};
    const auto ofColor = [&](size_t channel) {
        return blendEquation(blend_.colorBlendOp, blend_.srcColorBlendFactor, blend_.dstColorBlendFactor,
                             channel, in);
    };
    return {
        ofColor(0), ofColor(1), ofColor(2),
        blendEquation(blend_.alphaBlendOp, blend_.srcAlphaBlendFactor, blend_.dstAlphaBlendFactor, 3, in)};
}

template <class Codec>
void ColorTarget::writeWith(std::byte* corner, Coverage samples, const QuadColor& color,
                            const QuadColor& second) const {
    const Codec codec{*surface_.format};
    const size_t bytes = surface_.format->blockBytes;
    const size_t right = surface_.samples * bytes;
    // A lane without the sample may lie outside the image, so it works on this.
    std::array<std::byte, sizeof(Texel)> spare{};
    typename Codec::Encoded fresh{};
    if (!blends())
        fresh = codec.encode(color);
    for (; samples != 0; samples = (samples & ~inEveryLane(1)) >> 1, corner += bytes) {
        if ((samples & inEveryLane(1)) == 0)
            continue;
        const auto texel = [&](uint32_t lane, size_t offset) {
            return (samples & inLane(lane, 1)) != 0 ? corner + offset : spare.data();
        };
        const QuadTexels texels{texel(0, 0), texel(1, right), texel(2, surface_.rowPitch),
                                texel(3, surface_.rowPitch + right)};
        if (blends())
            fresh = codec.encode(blended(color, second, codec.decode(texels)));
        if (replaces_) {
            codec.store(fresh, texels);
            continue;
        }
        for (uint32_t lane = 0; lane < 4; ++lane) {
            const Texel source = codec.wordsOf(fresh, lane);
            Texel stored{};
            copyTexelBytes(stored.data(), texels[lane], bytes);
            for (size_t word = 0; 4 * word < bytes; ++word)
                stored[word] = (stored[word] & ~writtenBits_[word]) |
                               (applyLogic(logicOp_, source[word], stored[word]) & writtenBits_[word]);
            copyTexelBytes(texels[lane], stored.data(), bytes);
        }
    }
}

void ColorTarget::writeQuad(std::byte* corner, Coverage samples, const QuadColor& color,
                            const QuadColor& second) const {
    const FormatInfo& format = *surface_.format;
    if (format.format == VK_FORMAT_R8G8B8A8_UNORM || format.format == VK_FORMAT_B8G8R8A8_UNORM)
        writeWith<Unorm8Codec>(corner, samples, color, second);
    else
        writeWith<AnyFormatCodec>(corner, samples, color, second);
}

void ColorTarget::write(std::byte* texel, const Texel& color, const Texel& second) const {
    writeQuad(texel, inLane(0, 1), transposed({std::bit_cast<Float4>(color)}),
              transposed({std::bit_cast<Float4>(second)}));
}

} // namespace reticle::emulated
