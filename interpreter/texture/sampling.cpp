#include "interpreter/texture/sampling.h"

#include "base/texel/channel.h"
#include "interpreter/texture/filter.h"
#include "interpreter/texture/texel_input.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// The exponent plus the mantissa's fraction: exact at powers of two, and never more than 0.09 low. Halved,
// that is within the precision that Vulkan asks of a level of detail, and it is the level that lavapipe
// takes.
float coarseLog2(float value) {
    const int32_t bits = std::bit_cast<int32_t>(value) & INT32_MAX;
    return static_cast<float>(bits - std::bit_cast<int32_t>(1.0F)) * 0x1p-23F;
}

float floatInLane(SampleOperands::Row row, uint32_t lane) {
    return row != nullptr ? std::bit_cast<float>(row[lane]) : 0;
}

inline Direction vectorInLane(const std::array<SampleOperands::Row, 3>& rows, uint32_t lane) {
    return Direction{floatInLane(rows[0], lane), floatInLane(rows[1], lane), floatInLane(rows[2], lane), 0};
}

// The area of the texture that one pixel covers.
struct PixelFootprint {
    float lod = 0; // With its biases, but not clamped.
    uint32_t taps = 1;
    Direction longAxis{};
};

class TextureLookup {
public:
    TextureLookup(const Texture& texture, const Sampler& sampler, const SampleOperands& operands)
        : texture_(texture), sampler_(sampler), operands_(operands),
          filter_(texture, sampler, operands.reference != nullptr), isInteger_(oneOf(texture) == 1),
          lastLevel_(static_cast<float>(texture.levels.size() - 1)),
          needsLod_(lastLevel_ > 0 || sampler.magFilter != sampler.minFilter || sampler.maxAnisotropy > 1) {}

    Texel sample(uint32_t lane) const {
        const FilterPoint point = pointOf(lane);
        Float4 color;
        if (needsLod_) {
            const PixelFootprint footprint = footprintOf(point, lane);
            const float lod = clampedLod(footprint.lod, lane);
            color = footprint.taps > 1 ? alongAxis(point, footprint, lod) : atLod(point, lod);
        } else {
            color = inLevel(0, point, sampler_.magFilter);
        }
        return finished(color);
    }

    Texel gather(uint32_t lane) const {
        const auto texels = filter_.footprint(texture_.levels[0], pointOf(lane));
        const uint32_t channel =
            operands_.gatherComponent != nullptr ? operands_.gatherComponent[lane] % 4 : 0;
        const auto of = [&](size_t index) { return finished(texels[index])[channel]; };
        return {of(2), of(3), of(1), of(0)};
    }

    Texel queryLod(uint32_t lane) const {
        const float lod = footprintOf(pointOf(lane), lane).lod;
        return toTexel({levelAt(clampedLod(lod, lane)), lod, 0, 0});
    }

private:
    Texel finished(Float4 color) const {
        const auto texel = std::bit_cast<Texel>(color);
        return hasSwizzle(texture_) && operands_.reference == nullptr ? swizzled(texture_, texel) : texel;
    }

    [[gnu::always_inline]] FilterPoint pointOf(uint32_t lane) const {
        FilterPoint point{.at = vectorInLane(operands_.coordinate, lane)};
        if (operands_.layer != nullptr) {
            const uint32_t count = filter_.isCube() ? texture_.layers / 6 : texture_.layers;
            point.layer = roundToInteger(
                confine(floatInLane(operands_.layer, lane), 0.0F, static_cast<float>(count - 1)));
        }
        if (operands_.reference != nullptr) {
            point.reference = floatInLane(operands_.reference, lane);
            if (texture_.format->kind == NumericKind::Unorm)
                point.reference = confine(point.reference, 0.0F, 1.0F);
        }
        if (filter_.isCube()) {
            const uint32_t face = cubeFaceOf(point.at);
            point.at = cubeFaceCoordinates(face, point.at);
            point.layer = point.layer * 6 + face;
        }
        for (size_t axis = 0; axis < 3 && operands_.offset[axis] != nullptr; ++axis)
            point.offset[axis] = std::clamp(static_cast<int32_t>(operands_.offset[axis][lane]),
                                            -maxTexelOffset, maxTexelOffset);
        return point;
    }

    float squaredTexels(Direction change) const {
        const LevelLayout& base = texture_.levels[0];
        const float u = change[0] * static_cast<float>(base.width);
        const float v = filter_.dimensions() > 1 ? change[1] * static_cast<float>(base.height) : 0;
        const float w = filter_.dimensions() > 2 ? change[2] * static_cast<float>(base.depth) : 0;
        return u * u + v * v + w * w;
    }

    // Vulkan's "Scale Factor Operation".
    [[gnu::always_inline]] PixelFootprint footprintOfGradients(const FilterPoint& point,
                                                               uint32_t lane) const {
        Direction dx = vectorInLane(operands_.dx, lane);
        Direction dy = vectorInLane(operands_.dy, lane);
        if (filter_.isCube()) {
            const Direction direction = vectorInLane(operands_.coordinate, lane);
            dx = cubeFaceDerivative(point.layer % 6, direction, dx);
            dy = cubeFaceDerivative(point.layer % 6, direction, dy);
        }
        const float alongX = squaredTexels(dx);
        const float alongY = squaredTexels(dy);
        const float longer = std::max(alongX, alongY);
        if (sampler_.maxAnisotropy <= 1 || isInteger_ || longer <= 1)
            return {.lod = 0.5F * coarseLog2(longer)};
        const float ratio = confine(std::sqrt(longer / std::min(alongX, alongY)), 1.0F,
                                    confine(sampler_.maxAnisotropy, 1.0F, maxAnisotropy));
        return {.lod = 0.5F * coarseLog2(longer / (ratio * ratio)),
                .taps = static_cast<uint32_t>(std::ceil(ratio)),
                .longAxis = alongX > alongY ? dx : dy};
    }

    PixelFootprint footprintOf(const FilterPoint& point, uint32_t lane) const {
        PixelFootprint footprint{.lod = floatInLane(operands_.lod, lane)};
        if (operands_.lod == nullptr && operands_.dx[0] != nullptr && !sampler_.unnormalizedCoordinates)
            footprint = footprintOfGradients(point, lane);
        footprint.lod +=
            confine(sampler_.lodBias + floatInLane(operands_.bias, lane), -maxLodBias, maxLodBias);
        return footprint;
    }

    float clampedLod(float lod, uint32_t lane) const {
        const float least = operands_.minLod != nullptr
                                ? std::max(sampler_.minLod, floatInLane(operands_.minLod, lane))
                                : sampler_.minLod;
        return confine(lod, least, sampler_.maxLod);
    }

    float levelAt(float lod) const {
        const float level = confine(lod, 0.0F, lastLevel_);
        if (sampler_.mipmapMode == VK_SAMPLER_MIPMAP_MODE_LINEAR && !isInteger_)
            return level;
        const auto below = static_cast<float>(static_cast<int32_t>(level));
        return level - below > 0.5F ? below + 1 : below;
    }

    Float4 inLevel(size_t level, const FilterPoint& point, VkFilter filter) const {
        return filter == VK_FILTER_NEAREST || isInteger_ ? filter_.nearest(texture_.levels[level], point)
                                                         : filter_.linear(texture_.levels[level], point);
    }

    Float4 atLod(const FilterPoint& point, float lod) const {
        const VkFilter filter = lod <= 0 ? sampler_.magFilter : sampler_.minFilter;
        const float level = levelAt(lod);
        const auto finer = static_cast<uint32_t>(level);
        const float weight = level - static_cast<float>(finer);
        const Float4 color = inLevel(finer, point, filter);
        return weight > 0 ? mix(color, inLevel(finer + 1, point, filter), weight) : color;
    }

    // Vulkan leaves anisotropic filtering to the device. This is the scheme that it gives as an example.
    Float4 alongAxis(const FilterPoint& centre, const PixelFootprint& footprint, float lod) const {
        Float4 sum{};
        FilterPoint point = centre;
        for (uint32_t tap = 1; tap <= footprint.taps; ++tap) {
            const float along = static_cast<float>(tap) / static_cast<float>(footprint.taps + 1) - 0.5F;
            point.at = centre.at + along * footprint.longAxis;
            sum += atLod(point, lod);
        }
        return sum / static_cast<float>(footprint.taps);
    }

    const Texture& texture_;
    const Sampler& sampler_;
    const SampleOperands& operands_;
    TextureFilter filter_;
    bool isInteger_;
    float lastLevel_;
    bool needsLod_;
};

template <Texel (TextureLookup::*Operation)(uint32_t) const>
void lookUpLanes(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                 LaneMask lanes, const TexelRows& result) {
    const auto store = [&](uint32_t lane, const Texel& texel) {
        for (size_t channel = 0; channel < 4; ++channel)
            result[channel][lane] = texel[channel];
    };
    if (!canBeSampled(texture)) {
        forEachLane(lanes, [&](uint32_t lane) { store(lane, {}); });
        return;
    }
    const TextureLookup lookup(texture, sampler, operands);
    forEachLane(lanes, [&](uint32_t lane) { store(lane, (lookup.*Operation)(lane)); });
}

} // namespace

void sampleTexture(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                   LaneMask lanes, const TexelRows& result) {
    lookUpLanes<&TextureLookup::sample>(texture, sampler, operands, lanes, result);
}

void gatherTexture(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                   LaneMask lanes, const TexelRows& result) {
    lookUpLanes<&TextureLookup::gather>(texture, sampler, operands, lanes, result);
}

void queryTextureLod(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                     LaneMask lanes, const TexelRows& result) {
    lookUpLanes<&TextureLookup::queryLod>(texture, sampler, operands, lanes, result);
}

} // namespace reticle
