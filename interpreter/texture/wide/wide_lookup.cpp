// It follows TextureLookup in sampling.cpp step by step.
#include "interpreter/texture/wide/wide_lookup.h"

#if defined(__x86_64__)
#include "interpreter/texture/wide/level_filter.h"

namespace reticle::wide {
namespace {

using Vector8 = std::array<Float8, 3>;

RETICLE_WIDE Vector8 vectorsAt(const std::array<SampleOperands::Row, 3>& rows, size_t first) {
    return {floatsAt(rows[0], first), floatsAt(rows[1], first), floatsAt(rows[2], first)};
}

RETICLE_WIDE Float8 coarseLog2(Float8 values) {
    return toFloats(Int8(magnitude(values)) - std::bit_cast<int32_t>(1.0F)) * 0x1p-23F;
}

// As cube.h.
class CubeFace8 {
public:
    RETICLE_WIDE explicit CubeFace8(const Vector8& direction) {
        const Float8 x = magnitude(direction[0]);
        const Float8 y = magnitude(direction[1]);
        const Float8 z = magnitude(direction[2]);
        isZ_ = (z >= x) & (z >= y);
        isY_ = ~isZ_ & (y >= x);
        isNegative_ = majorOf(direction) < 0;
        own_ = inFaceAxes(direction);
    }

    RETICLE_WIDE Int8 number() const { return (isZ_ & 4) + (isY_ & 2) + (isNegative_ & 1); }
    RETICLE_WIDE Vector8 coordinates() const {
        return {0.5F * (own_[0] / own_[2]) + 0.5F, 0.5F * (own_[1] / own_[2]) + 0.5F, Float8{}};
    }
    RETICLE_WIDE Vector8 derivative(const Vector8& ofDirection) const {
        const Vector8 change = inFaceAxes(ofDirection);
        return {0.5F * (change[0] - own_[0] / own_[2] * change[2]) / own_[2],
                0.5F * (change[1] - own_[1] / own_[2] * change[2]) / own_[2], Float8{}};
    }

private:
    RETICLE_WIDE Float8 majorOf(const Vector8& vector) const {
        return choose(isZ_, vector[2], choose(isY_, vector[1], vector[0]));
    }
    RETICLE_WIDE Vector8 inFaceAxes(const Vector8& vector) const {
        const Float8 sign = choose(isNegative_, all(-1.0F), all(1.0F));
        return {choose(isY_, vector[0], choose(isZ_, vector[0], -vector[2]) * sign),
                choose(isY_, vector[2] * sign, -vector[1]), majorOf(vector) * sign};
    }

    Int8 isZ_;
    Int8 isY_;
    Int8 isNegative_;
    Vector8 own_;
};

template <Encoding encoding>
class Lookup8 {
public:
    Lookup8(const TexelReader& reader, const Texture& texture, const Sampler& sampler,
            const SampleOperands& operands)
        : reader_(reader), texture_(texture), sampler_(sampler), operands_(operands),
          filter_(reader, texture, sampler, operands.reference != nullptr), isCube_(isCubeView(texture)),
          lastLevel_(static_cast<int>(texture.levels.size() - 1)) {}

    RETICLE_AVX2 LaneMask run(LaneMask lanes, const TexelRows& result) {
        const bool needsLod =
            lastLevel_ > 0 || sampler_.magFilter != sampler_.minFilter || sampler_.maxAnisotropy > 1;
        // Filtering waits for a long chain of arithmetic, unless all the levels are found first.
        std::array<Footprint8, maxLanes / vectorLanes> footprints;
        for (size_t first = 0; needsLod && first < maxLanes; first += vectorLanes)
            if ((lanes >> first & 0xffU) != 0)
                findFootprint(first, footprints[first / vectorLanes]);
        if constexpr (encoding != Encoding::Other)
            if (filter_.takesSquares() && !hasTaps() && sampler_.minFilter != VK_FILTER_NEAREST &&
                sampler_.magFilter == sampler_.minFilter)
                return runBySquares(lanes, needsLod ? footprints.data() : nullptr, result);
        LaneMask left = 0;
        Point8 point{};
        for (size_t first = 0; first < maxLanes; first += vectorLanes) {
            if ((lanes >> first & 0xffU) == 0)
                continue;
            wanted_ = conditionOf(lanes >> first);
            strays_ = Int8{};
            findPoints(first, point);
            const Footprint8& footprint = footprints[first / vectorLanes];
            reader_.deliver(!needsLod   ? inLevel(Int8{}, point, sampler_.magFilter)
                            : hasTaps() ? alongAxis(point, footprint)
                                        : atLod(point, footprint.lod),
                            wanted_, result, first);
            left |= maskOf(strays_ & wanted_) << first;
        }
        return left;
    }

private:
    struct Footprint8 {
        Float8 lod;
        Float8 taps; // These two only with `hasTaps`.
        Vector8 longAxis;
    };

    bool hasGradients() const {
        return operands_.lod == nullptr && operands_.dx[0] != nullptr && !sampler_.unnormalizedCoordinates;
    }
    bool hasTaps() const { return sampler_.maxAnisotropy > 1 && hasGradients(); }

    // Linear filtering as `atLod` does it, with all the texels found before any is read.
    RETICLE_AVX2 LaneMask runBySquares(LaneMask lanes, const Footprint8* footprints,
                                       const TexelRows& result) const {
        struct Located {
            std::array<Square8, 2> squares;
            Float8 weight; // Of the second.
            Float8 reference;
            bool hasSecond;
        };
        std::array<Located, maxLanes / vectorLanes> vectors;
        const bool mixesLevels = sampler_.mipmapMode == VK_SAMPLER_MIPMAP_MODE_LINEAR;
        LaneMask left = 0;
        Point8 point{};
        for (size_t first = 0; first < maxLanes; first += vectorLanes) {
            if ((lanes >> first & 0xffU) == 0)
                continue;
            Located& located = vectors[first / vectorLanes];
            const Float8 level = footprints == nullptr
                                     ? Float8{}
                                     : confined(footprints[first / vectorLanes].lod, Float8{},
                                                all(static_cast<float>(lastLevel_)));
            const Int8 finer = truncated(level);
            located.weight = level - toFloats(finer);
            located.hasSecond = mixesLevels && (maskOf(located.weight > 0) & lanes >> first) != 0;
            findPoints(first, point);
            located.reference = point.reference;
            Int8 strays{};
            filter_.findSquare(mixesLevels ? finer : finer - (located.weight > 0.5F), point, strays,
                               located.squares[0]);
            if (located.hasSecond)
                filter_.findSquare(finer - (located.weight > 0), point, strays, located.squares[1]);
            left |= maskOf(strays) << first;
        }
        for (size_t first = 0; first < maxLanes; first += vectorLanes) {
            if ((lanes >> first & 0xffU) == 0)
                continue;
            const auto& [squares, weight, reference, hasSecond] = vectors[first / vectorLanes];
            Color8 color = filter_.weigh(squares[0], reference);
            if (hasSecond)
                color = choose(weight > 0, mixed(color, filter_.weigh(squares[1], reference), weight), color);
            reader_.deliver(color, conditionOf(lanes >> first), result, first);
        }
        return left & lanes;
    }

    // What the operation lacks stays as it is.
    RETICLE_WIDE void findPoints(size_t first, Point8& point) const {
        point.at = vectorsAt(operands_.coordinate, first);
        point.layer = Int8{};
        if (operands_.layer != nullptr) {
            const auto last = static_cast<float>((isCube_ ? texture_.layers / 6 : texture_.layers) - 1);
            point.layer =
                Int8(_mm256_cvtps_epi32(confined(floatsAt(operands_.layer, first), Float8{}, all(last))));
        }
        if (operands_.reference != nullptr) {
            point.reference = floatsAt(operands_.reference, first);
            if (texture_.format->kind == NumericKind::Unorm)
                point.reference = confined(point.reference, Float8{}, all(1.0F));
        }
        if (isCube_) {
            const CubeFace8 face(point.at);
            point.at = face.coordinates();
            point.layer = point.layer * 6 + face.number();
        }
        for (size_t axis = 0; axis < 3 && operands_.offset[axis] != nullptr; ++axis)
            point.offset[axis] = least(most(loadInts(operands_.offset[axis] + first), all(-maxTexelOffset)),
                                       all(maxTexelOffset));
    }

    RETICLE_WIDE Float8 squaredTexels(const Vector8& change) const {
        const LevelLayout& base = texture_.levels[0];
        const Float8 u = change[0] * static_cast<float>(base.width);
        const Float8 v = change[1] * static_cast<float>(base.height);
        if (texture_.type != VK_IMAGE_VIEW_TYPE_3D)
            return u * u + v * v;
        const Float8 w = change[2] * static_cast<float>(base.depth);
        return u * u + v * v + w * w;
    }

    RETICLE_WIDE Float8 finishedLod(Float8 lod, size_t first) const {
        lod +=
            confined(sampler_.lodBias + floatsAt(operands_.bias, first), all(-maxLodBias), all(maxLodBias));
        Float8 lowest = all(sampler_.minLod);
        if (operands_.minLod != nullptr)
            lowest = _mm256_max_ps(floatsAt(operands_.minLod, first), lowest);
        return confined(lod, lowest, all(sampler_.maxLod));
    }

    RETICLE_WIDE void findFootprint(size_t first, Footprint8& footprint) const {
        if (!hasGradients()) {
            footprint.lod = finishedLod(floatsAt(operands_.lod, first), first);
            return;
        }
        Vector8 dx = vectorsAt(operands_.dx, first);
        Vector8 dy = vectorsAt(operands_.dy, first);
        if (isCube_) {
            const CubeFace8 face(vectorsAt(operands_.coordinate, first));
            dx = face.derivative(dx);
            dy = face.derivative(dy);
        }
        const Float8 alongX = squaredTexels(dx);
        const Float8 alongY = squaredTexels(dy);
        const Float8 longer = _mm256_max_ps(alongY, alongX);
        if (!hasTaps()) {
            footprint.lod = finishedLod(0.5F * coarseLog2(longer), first);
            return;
        }

        const Float8 stretch = confined(_mm256_sqrt_ps(longer / _mm256_min_ps(alongY, alongX)), all(1.0F),
                                        all(confine(sampler_.maxAnisotropy, 1.0F, maxAnisotropy)));
        const Float8 ratio = choose(longer <= 1, all(1.0F), stretch);
        const Int8 isAlongX = alongX > alongY;
        footprint = {
            finishedLod(0.5F * coarseLog2(longer / (ratio * ratio)), first),
            _mm256_ceil_ps(ratio),
            {choose(isAlongX, dx[0], dy[0]), choose(isAlongX, dx[1], dy[1]), choose(isAlongX, dx[2], dy[2])}};
    }

    [[gnu::noinline]] RETICLE_AVX2 Color8 alongAxis(const Point8& centre, const Footprint8& footprint) {
        const auto& [lod, taps, axis] = footprint;
        const Int8 isSingle = taps == 1;
        Color8 sum{};
        Point8 point = centre;
        for (Float8 tap = all(1.0F); anyOf((tap <= taps) & wanted_); tap += 1) {
            const Float8 along = tap / (taps + 1) - 0.5F;
            for (size_t index = 0; index < 3; ++index)
                point.at[index] = choose(isSingle, centre.at[index], centre.at[index] + along * axis[index]);
            const Color8 color = atLod(point, lod);
            for (size_t channel = 0; channel < 4; ++channel)
                sum[channel] =
                    choose(tap <= taps, choose(isSingle, color[channel], sum[channel] + color[channel]),
                           sum[channel]);
        }
        for (Float8& channel : sum)
            channel = choose(isSingle, channel, channel / taps);
        return sum;
    }

    RETICLE_WIDE Color8 inLevel(Int8 level, const Point8& point, VkFilter filter) {
        return filter == VK_FILTER_NEAREST ? filter_.nearest(level, point, strays_)
                                           : filter_.linear(level, point, strays_);
    }

    RETICLE_WIDE Color8 inLevels(const Point8& point, Float8 level, VkFilter filter) {
        const Int8 finer = truncated(level);
        const Float8 weight = level - toFloats(finer);
        if (sampler_.mipmapMode != VK_SAMPLER_MIPMAP_MODE_LINEAR)
            return inLevel(finer - (weight > 0.5F), point, filter);
        const Color8 color = inLevel(finer, point, filter);
        if (!anyOf((weight > 0) & wanted_))
            return color;
        return choose(weight > 0, mixed(color, inLevel(finer - (weight > 0), point, filter), weight), color);
    }

    RETICLE_AVX2 Color8 atLod(const Point8& point, Float8 lod) {
        const Float8 level = confined(lod, Float8{}, all(static_cast<float>(lastLevel_)));
        const Int8 magnifies = lod <= 0;
        if (sampler_.magFilter == sampler_.minFilter || !anyOf(magnifies & wanted_))
            return inLevels(point, level, sampler_.minFilter);
        const Color8 magnified = inLevel(Int8{}, point, sampler_.magFilter);
        return anyOf(~magnifies & wanted_)
                   ? choose(magnifies, magnified, inLevels(point, level, sampler_.minFilter))
                   : magnified;
    }

    const TexelReader& reader_;
    const Texture& texture_;
    const Sampler& sampler_;
    const SampleOperands& operands_;
    LevelFilter<encoding> filter_;
    bool isCube_;
    int lastLevel_;
    alignas(32) Int8 wanted_; // Of the current vector.
    alignas(32) Int8 strays_;
};

RETICLE_WIDE Int8 isBelow(Int8 index, Int8 count) {
    return Word8(index) < Word8(count);
}

template <Encoding encoding>
RETICLE_AVX2 LaneMask fetch(const TexelReader& reader, const Texture& texture,
                            const std::array<SampleOperands::Row, 6>& place, LaneMask lanes,
                            const TexelRows& result) {
    LaneMask left = 0;
    for (size_t first = 0; first < maxLanes; first += vectorLanes) {
        if ((lanes >> first & 0xffU) == 0)
            continue;
        std::array<Int8, 6> at;
        for (size_t index = 0; index < at.size(); ++index)
            at[index] = loadInts(place[index] + first);
        const auto& [x, y, z, layer, number, sample] = at;
        Int8 isInside = isBelow(layer, all(static_cast<int>(texture.layers))) & (sample == 0) &
                        isBelow(number, all(static_cast<int>(texture.levels.size())));
        const Level8 level = reader.levelAt(number & isInside, layer & isInside);
        isInside &= isBelow(x, level.size[0]) & isBelow(y, level.size[1]) & isBelow(z, level.size[2]);
        const Int8 wanted = conditionOf(lanes >> first);
        reader.deliver(
            reader.read<encoding>(level, x & isInside, (z & isInside) * level.size[1] + (y & isInside)),
            wanted, result, first);
        left |= maskOf(wanted & ~isInside) << first;
    }
    return left;
}

// Calls `visit` with the encoding as a constant.
template <class Visit>
LaneMask withEncoding(Encoding encoding, const Visit& visit) {
    switch (encoding) {
    case Encoding::Unorm8: return visit(std::integral_constant<Encoding, Encoding::Unorm8>());
    case Encoding::Srgb8: return visit(std::integral_constant<Encoding, Encoding::Srgb8>());
    case Encoding::Fields: return visit(std::integral_constant<Encoding, Encoding::Fields>());
    default: return visit(std::integral_constant<Encoding, Encoding::Other>());
    }
}

} // namespace
} // namespace reticle::wide

namespace reticle {

LaneMask sampleVectors(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                       LaneMask lanes, const TexelRows& result) {
    if (!useAvx2() || !canBeSampled(texture) || oneOf(texture) == 1 ||
        texture.type == VK_IMAGE_VIEW_TYPE_1D || texture.type == VK_IMAGE_VIEW_TYPE_1D_ARRAY ||
        (isCubeView(texture) && operands.offset[0] != nullptr))
        return lanes;
    const wide::TexelReader reader(texture, operands.reference == nullptr);
    if (!reader.isUsable() || (operands.reference != nullptr && reader.encoding() != wide::Encoding::Fields))
        return lanes;
    return wide::withEncoding(reader.encoding(), [&](auto constant) {
        return wide::Lookup8<constant()>(reader, texture, sampler, operands).run(lanes, result);
    });
}

LaneMask fetchVectors(const Texture& texture, const std::array<SampleOperands::Row, 6>& place, LaneMask lanes,
                      const TexelRows& result) {
    if (!useAvx2() || !canBeSampled(texture))
        return lanes;
    const wide::TexelReader reader(texture, true);
    if (!reader.isUsable() || reader.encoding() == wide::Encoding::Other)
        return lanes;
    return wide::withEncoding(reader.encoding(), [&](auto constant) {
        return wide::fetch<constant()>(reader, texture, place, lanes, result);
    });
}

} // namespace reticle
#else
namespace reticle {

LaneMask sampleVectors(const Texture& /*texture*/, const Sampler& /*sampler*/,
                       const SampleOperands& /*operands*/, LaneMask lanes, const TexelRows& /*result*/) {
    return lanes;
}

LaneMask fetchVectors(const Texture& /*texture*/, const std::array<SampleOperands::Row, 6>& /*place*/,
                      LaneMask lanes, const TexelRows& /*result*/) {
    return lanes;
}

} // namespace reticle
#endif
