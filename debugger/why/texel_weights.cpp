#include "debugger/why/texel_weights.h"

#include "base/texel/channel.h"
#include "interpreter/texture/cube.h"
#include "interpreter/texture/sampling.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// Absent on the border.
std::optional<int32_t> wrappedIndex(int64_t index, int64_t size, VkSamplerAddressMode mode) {
    const auto modulo = [&](int64_t period) { return (index % period + period) % period; };
    switch (mode) {
    case VK_SAMPLER_ADDRESS_MODE_REPEAT: return modulo(size);
    case VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT:
        return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    case VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER:
        return index < 0 || index >= size ? std::nullopt : std::optional<int32_t>(index);
    case VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE:
        return std::min(index < 0 ? -1 - index : index, size - 1);
    default: return std::clamp<int64_t>(index, 0, size - 1);
    }
}

class TexelWeigher {
public:
    TexelWeigher(const Texture& texture, const Sampler& sampler, uint32_t rows,
                 std::span<const StoredWord> words)
        : texture_(texture), sampler_(sampler),
          isCube_(texture.type == VK_IMAGE_VIEW_TYPE_CUBE || texture.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY),
          isInteger_(texture.readsStencil || texture.format->isInteger()),
          dimensions_(isCube_ ? 2 : std::popcount(rows & 7U)), rows_(rows) {
        size_t next = 0;
        forEachLane(rows, [&](uint32_t row) { words_[row].fill(words[next++].bits); });
        centre_ = vectorAt(SampleCoordinate);
        const uint32_t layers = isCube_ ? texture.layers / 6 : texture.layers;
        layer_ = static_cast<int32_t>(
            roundToInteger(confine(floatAt(SampleLayer), 0.0F, static_cast<float>(layers - 1))));
        if (isCube_) {
            const uint32_t face = cubeFaceOf(centre_);
            centre_ = cubeFaceCoordinates(face, centre_);
            layer_ = layer_ * 6 + static_cast<int32_t>(face);
        }
    }

    std::vector<WeightedTexel> gather() {
        addLinear(0, centre_, 1);
        return std::move(texels_);
    }

    std::vector<WeightedTexel> sample() {
        const auto [level, lod] = queryLevel();
        const float least =
            has(SampleMinLod) ? std::max(sampler_.minLod, floatAt(SampleMinLod)) : sampler_.minLod;
        const VkFilter filter =
            confine(lod, least, sampler_.maxLod) <= 0 ? sampler_.magFilter : sampler_.minFilter;
        const auto finer = static_cast<int32_t>(level);
        const float coarser = level - static_cast<float>(finer);
        const auto [taps, axis] = anisotropy();
        for (uint32_t tap = 1; tap <= taps; ++tap) {
            const Direction at =
                centre_ + (static_cast<float>(tap) / static_cast<float>(taps + 1) - 0.5F) * axis;
            const auto add = filter == VK_FILTER_NEAREST || isInteger_ ? &TexelWeigher::addNearest
                                                                       : &TexelWeigher::addLinear;
            (this->*add)(finer, at, (1 - coarser) / static_cast<float>(taps));
            if (coarser > 0)
                (this->*add)(finer + 1, at, coarser / static_cast<float>(taps));
        }
        return std::move(texels_);
    }

private:
    using Index = std::array<int64_t, 3>;
    using OperandRow = std::array<uint32_t, vectorLanes>;

    bool has(uint32_t row) const { return (rows_ >> row & 1) != 0; }
    float floatAt(uint32_t row) const { return std::bit_cast<float>(words_[row][0]); }
    Direction vectorAt(uint32_t row) const {
        return Direction{floatAt(row), floatAt(row + 1), floatAt(row + 2), 0};
    }
    Index sizeOf(int32_t level) const {
        const LevelLayout& layout = texture_.levels[level];
        return {layout.width, layout.height, layout.depth};
    }

    // The level that is read, and the level of detail before it is clamped.
    std::pair<float, float> queryLevel() const {
        const auto one = [&](uint32_t row) { return has(row) ? words_[row].data() : nullptr; };
        const auto three = [&](uint32_t row) { return std::array{one(row), one(row + 1), one(row + 2)}; };
        std::array<OperandRow, 4> result{};
        queryTextureLod(texture_, sampler_,
                        {.coordinate = three(SampleCoordinate),
                         .lod = one(SampleLod),
                         .dx = three(SampleDx),
                         .dy = three(SampleDy),
                         .bias = one(SampleBias),
                         .minLod = one(SampleMinLod)},
                        1, {result[0].data(), result[1].data(), result[2].data(), result[3].data()});
        return {std::bit_cast<float>(result[0][0]), std::bit_cast<float>(result[1][0])};
    }

    // How many taps there are, and the line that they lie on.
    std::pair<uint32_t, Direction> anisotropy() const {
        std::array change{vectorAt(SampleDx), vectorAt(SampleDy)};
        std::array<float, 2> squared{};
        for (size_t way = 0; way < 2; ++way) {
            if (isCube_)
                change[way] = cubeFaceDerivative(layer_ % 6, vectorAt(SampleCoordinate), change[way]);
            for (uint32_t axis = 0; axis < dimensions_; ++axis) {
                const float texels = change[way][axis] * static_cast<float>(sizeOf(0)[axis]);
                squared[way] += texels * texels;
            }
        }
        const float longer = std::max(squared[0], squared[1]);
        if (sampler_.maxAnisotropy <= 1 || isInteger_ || longer <= 1 || sampler_.unnormalizedCoordinates)
            return {1, Direction{}};
        const float ratio = confine(std::sqrt(longer / std::min(squared[0], squared[1])), 1.0F,
                                    confine(sampler_.maxAnisotropy, 1.0F, 16.0F));
        const auto taps = static_cast<uint32_t>(std::ceil(ratio));
        return {taps, taps == 1 ? Direction{} : change[squared[0] > squared[1] ? 0 : 1]};
    }

    float inTexels(int32_t level, Direction at, uint32_t axis) const {
        const float scale = sampler_.unnormalizedCoordinates ? 1 : static_cast<float>(sizeOf(level)[axis]);
        return confine(at[axis] * scale, -0x1p29F, 0x1p29F);
    }
    int64_t offsetAlong(uint32_t axis) const { return static_cast<int32_t>(words_[SampleOffset + axis][0]); }

    void addNearest(int32_t level, Direction at, float weight) {
        Index index{};
        for (uint32_t axis = 0; axis < dimensions_; ++axis)
            index[axis] = static_cast<int64_t>(std::floor(inTexels(level, at, axis))) + offsetAlong(axis);
        addWrapped(level, index, weight);
    }

    void addLinear(int32_t level, Direction at, float weight) {
        for (uint32_t corner = 0; corner < 1U << dimensions_; ++corner) {
            Index index{};
            float share = weight;
            for (uint32_t axis = 0; axis < dimensions_; ++axis) {
                const float fromCentre = inTexels(level, at, axis) - 0.5F;
                const float fraction = fromCentre - std::floor(fromCentre);
                auto below = static_cast<int64_t>(std::floor(fromCentre));
                below = isCube_ && (below < -1 || below >= sizeOf(level)[axis]) ? 0 : below;
                index[axis] = below + offsetAlong(axis) + (corner >> axis & 1);
                share *= (corner >> axis & 1) != 0 ? fraction : 1 - fraction;
            }
            if (isCube_)
                addOnCube(level, index, share);
            else
                addWrapped(level, index, share);
        }
    }

    // Past a corner it is the mean of the three texels that meet there.
    void addOnCube(int32_t level, const Index& index, float weight) {
        const int64_t size = sizeOf(level)[0];
        const Index inside{std::clamp<int64_t>(index[0], 0, size - 1),
                           std::clamp<int64_t>(index[1], 0, size - 1)};
        if (inside[0] != index[0] && inside[1] != index[1]) {
            for (const Index& met : {inside, Index{index[0], inside[1]}, Index{inside[0], index[1]}})
                addOnCube(level, met, weight / 3);
            return;
        }
        CubeTexel texel{static_cast<uint32_t>(layer_ % 6), static_cast<int32_t>(index[0]),
                        static_cast<int32_t>(index[1])};
        if (inside != index)
            texel = acrossCubeEdge(texel, static_cast<int32_t>(size));
        add(TexelPlace{texel.x, texel.y, 0, layer_ / 6 * 6 + static_cast<int32_t>(texel.face), level},
            weight);
    }

    void addWrapped(int32_t level, const Index& index, float weight) {
        std::array<std::optional<int32_t>, 3> at{0, 0, 0};
        for (uint32_t axis = 0; axis < dimensions_; ++axis)
            at[axis] = wrappedIndex(index[axis], sizeOf(level)[axis],
                                    isCube_ ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : sampler_.address[axis]);
        add(at[0] && at[1] && at[2] ? std::optional(TexelPlace{*at[0], *at[1], *at[2], layer_, level})
                                    : std::nullopt,
            weight);
    }

    void add(const std::optional<TexelPlace>& place, float weight) {
        const auto keyOf = [](const std::optional<TexelPlace>& at) {
            return at ? std::array{at->x, at->y, at->z, at->layer, at->level}
                      : std::array{-1, -1, -1, -1, -1};
        };
        const auto same = std::ranges::find_if(
            texels_, [&](const WeightedTexel& texel) { return keyOf(texel.place) == keyOf(place); });
        (same != texels_.end() ? *same : texels_.emplace_back(WeightedTexel{place})).weight += weight;
    }

    const Texture& texture_;
    const Sampler& sampler_;
    bool isCube_;
    bool isInteger_;
    uint32_t dimensions_;
    uint32_t rows_;
    std::array<OperandRow, SampleRowCount> words_{};
    Direction centre_{};
    int32_t layer_ = 0;
    std::vector<WeightedTexel> texels_;
};

} // namespace

std::vector<WeightedTexel> texelsOfRead(const Bindings& bindings, const Operation& operation,
                                        std::span<const StoredWord> operands) {
    const std::vector<BoundDescriptor>& bound = bindings.descriptors;
    if (operands[0].bits >= bound.size())
        return {};
    const Texture& texture = bound[operands[0].bits].texture;
    const bool isCube =
        texture.type == VK_IMAGE_VIEW_TYPE_CUBE || texture.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    if (texture.format == nullptr || texture.levels.empty() || texture.layers < (isCube ? 6U : 1U) ||
        texture.levels[0].width == 0)
        return {};
    const Sampler sampler = operands[1].bits < bound.size() ? bound[operands[1].bits].sampler : Sampler{};
    TexelWeigher weigher(texture, sampler, operation.immediate, operands.subspan(2));
    return operation.opcode == Opcode::Gather ? weigher.gather() : weigher.sample();
}

} // namespace reticle
