// TextureFilter for eight lanes, in two or three dimensions.
#pragma once

#include "interpreter/texture/filter.h"
#include "interpreter/texture/wide/texel_reader.h"

namespace reticle::wide {

struct Point8 {
    std::array<Float8, 3> at;
    std::array<Int8, 3> offset;
    Int8 layer;
    Float8 reference;
};

// The four texels around a point, row by row.
struct Square8 {
    std::array<Indices, 4> texels;
    Float8 weightX;
    Float8 weightY;
};

template <Encoding encoding>
class LevelFilter {
public:
    LevelFilter(const TexelReader& reader, const Texture& texture, const Sampler& sampler, bool comparesDepth)
        : reader_(reader), sampler_(sampler), comparesDepth_(comparesDepth), isCube_(isCubeView(texture)),
          isVolume_(texture.type == VK_IMAGE_VIEW_TYPE_3D) {
        const LevelLayout& base = texture.levels[0];
        isPowerOfTwo_ = {std::has_single_bit(base.width), std::has_single_bit(base.height),
                         std::has_single_bit(base.depth)};
        for (size_t axis = 0; axis < (isVolume_ ? 3U : 2U); ++axis) {
            address_[axis] = isCube_ ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : sampler.address[axis];
            hasBorder_ |= address_[axis] == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
        }
        if (hasBorder_)
            border_ = toColor(borderTexel(texture, sampler.border));
    }

    // Both add to `strays` the lanes whose result is not to be used.
    [[gnu::noinline]] RETICLE_AVX2 Color8 nearest(Int8 number, const Point8& point, Int8& strays) const {
        const Level8 level = reader_.levelAt(number, point.layer);
        const Index x = nearestAlong(0, level, point, strays);
        const Index y = nearestAlong(1, level, point, strays);
        return read(level, point, x, isVolume_ ? rowOf(level, y, nearestAlong(2, level, point, strays)) : y);
    }

    [[gnu::noinline]] RETICLE_AVX2 Color8 linear(Int8 number, const Point8& point, Int8& strays) const {
        const Level8 level = reader_.levelAt(number, point.layer);
        const Pair x = pairAlong(0, level, point, strays);
        const Pair y = pairAlong(1, level, point, strays);
        if (!isVolume_)
            return inSquare(level, point, x, y);
        const Pair z = pairAlong(2, level, point, strays);
        return mixed(inSlice(level, point, x, y, z.first), inSlice(level, point, x, y, z.second), z.weight);
    }

    // `linear` in two steps, for a caller that has other work to do while the addresses are on their way.
    bool takesSquares() const { return encoding != Encoding::Other && !isVolume_ && !hasBorder_; }
    RETICLE_WIDE void findSquare(Int8 number, const Point8& point, Int8& strays, Square8& square) const {
        const Level8 level = reader_.levelAt(number, point.layer);
        const Pair x = pairAlong(0, level, point, strays);
        const Pair y = pairAlong(1, level, point, strays);
        const Int8 upper = level.start + y.first.texel * level.size[0];
        const Int8 lower = level.start + y.second.texel * level.size[0];
        square.texels[0].set(upper + x.first.texel);
        square.texels[1].set(upper + x.second.texel);
        square.texels[2].set(lower + x.first.texel);
        square.texels[3].set(lower + x.second.texel);
        square.weightX = x.weight;
        square.weightY = y.weight;
    }
    RETICLE_WIDE Color8 weigh(const Square8& square, Float8 reference) const {
        const Color8 upper =
            mixed(corner(square, 0, reference), corner(square, 1, reference), square.weightX);
        const Color8 lower =
            mixed(corner(square, 2, reference), corner(square, 3, reference), square.weightX);
        return TexelReader::unscaled<encoding>(mixed(upper, lower, square.weightY));
    }

private:
    struct Index {
        Int8 texel; // Within the level, even in the border.
        Int8 isBorder;
    };
    struct Pair {
        Index first;
        Index second;
        Float8 weight;
    };

    RETICLE_WIDE Float8 inTexels(size_t axis, const Level8& level, const Point8& point) const {
        const Float8 at = point.at[axis];
        return confined(sampler_.unnormalizedCoordinates ? at : at * toFloats(level.size[axis]),
                        all(-farthestTexel), all(farthestTexel));
    }

    RETICLE_WIDE Int8 remainder(size_t axis, Int8 index, Int8 period, Int8& strays) const {
        if (isPowerOfTwo_[axis])
            return index & (period - 1);
        // Below this size a rounded quotient is never on the wrong side of a whole number.
        constexpr int exactRange = 1 << 22;
        const Int8 isFar = (index > exactRange) | (index < -exactRange);
        strays |= isFar;
        index &= ~isFar;
        return index - truncated(_mm256_floor_ps(toFloats(index) / toFloats(period))) * period;
    }

    RETICLE_WIDE Index wrapped(size_t axis, Int8 index, Int8 size, Int8& strays) const {
        switch (address_[axis]) {
        case VK_SAMPLER_ADDRESS_MODE_REPEAT: return {remainder(axis, index, size, strays), Int8{}};
        case VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT: {
            const Int8 inPeriod = remainder(axis, index, size + size, strays);
            return {least(inPeriod, size + size - 1 - inPeriod), Int8{}};
        }
        case VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE:
            return {least(most(index, ~index), size - 1), Int8{}};
        default: break;
        }
        const Int8 clamped = least(most(index, Int8{}), size - 1);
        return {clamped,
                address_[axis] == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER ? clamped != index : Int8{}};
    }

    RETICLE_WIDE Index nearestAlong(size_t axis, const Level8& level, const Point8& point,
                                    Int8& strays) const {
        const Int8 index = truncated(_mm256_floor_ps(inTexels(axis, level, point))) + point.offset[axis];
        return wrapped(axis, index, level.size[axis], strays);
    }

    RETICLE_WIDE Pair pairAlong(size_t axis, const Level8& level, const Point8& point, Int8& strays) const {
        const Float8 fromCentre = inTexels(axis, level, point) - 0.5F;
        const Float8 below = _mm256_floor_ps(fromCentre);
        const Int8 first = truncated(below) + point.offset[axis];
        const Int8 size = level.size[axis];
        if (isCube_)
            strays |= (first < 0) | (first + 1 >= size);
        return {wrapped(axis, first, size, strays), wrapped(axis, first + 1, size, strays),
                fromCentre - below};
    }

    RETICLE_WIDE static Index rowOf(const Level8& level, const Index& y, const Index& z) {
        return {z.texel * level.size[1] + y.texel, y.isBorder | z.isBorder};
    }

    RETICLE_AVX2 Int8 passes(Float8 reference, Float8 stored) const {
        switch (sampler_.compare.value_or(VK_COMPARE_OP_LESS_OR_EQUAL)) {
        case VK_COMPARE_OP_LESS: return reference < stored;
        case VK_COMPARE_OP_EQUAL: return reference == stored;
        case VK_COMPARE_OP_LESS_OR_EQUAL: return reference <= stored;
        case VK_COMPARE_OP_GREATER: return reference > stored;
        case VK_COMPARE_OP_NOT_EQUAL: return reference != stored;
        case VK_COMPARE_OP_GREATER_OR_EQUAL: return reference >= stored;
        case VK_COMPARE_OP_ALWAYS: return all(-1);
        default: return Int8{};
        }
    }

    RETICLE_WIDE Color8 read(const Level8& level, const Point8& point, const Index& x,
                             const Index& row) const {
        Color8 color = reader_.read<encoding>(level, x.texel, row.texel);
        if (hasBorder_)
            color = choose(x.isBorder | row.isBorder,
                           Color8{all(border_[0]), all(border_[1]), all(border_[2]), all(border_[3])}, color);
        return compared(color, point.reference);
    }

    RETICLE_WIDE Color8 corner(const Square8& square, size_t index, Float8 reference) const {
        return compared(reader_.readScaled<encoding>(square.texels[index]), reference);
    }

    RETICLE_WIDE Color8 compared(const Color8& color, Float8 reference) const {
        if (encoding == Encoding::Fields && comparesDepth_)
            return {Float8(passes(reference, color[0]) & Int8(all(1.0F))), Float8{}, Float8{}, all(1.0F)};
        return color;
    }

    RETICLE_WIDE Color8 inRow(const Level8& level, const Point8& point, const Pair& x,
                              const Index& row) const {
        return mixed(read(level, point, x.first, row), read(level, point, x.second, row), x.weight);
    }

    RETICLE_WIDE Color8 inSquare(const Level8& level, const Point8& point, const Pair& x,
                                 const Pair& y) const {
        return mixed(inRow(level, point, x, y.first), inRow(level, point, x, y.second), y.weight);
    }

    [[gnu::noinline]] RETICLE_AVX2 Color8 inSlice(Level8 level, const Point8& point, Pair x, Pair y,
                                                  Index z) const {
        return inSquare(level, point, x, {rowOf(level, y.first, z), rowOf(level, y.second, z), y.weight});
    }

    const TexelReader& reader_;
    const Sampler& sampler_;
    bool comparesDepth_;
    bool isCube_;
    bool isVolume_;
    bool hasBorder_ = false;
    std::array<bool, 3> isPowerOfTwo_{};
    std::array<VkSamplerAddressMode, 3> address_{};
    Color border_{};
};

} // namespace reticle::wide
