#include "replay/emulated/fragment/quad_depth.h"

#include "base/texel/channel.h"
#include "base/texel/float4.h"

namespace reticle::emulated {
namespace {

using Double2 = double __attribute__((vector_size(16)));
using Float2 = float __attribute__((vector_size(8)));

// As FragmentPipeline::depthOf.
Float4 depthsOfQuad(const Quad& quad, float x, float y) {
    const Shape& shape = *quad.shape;
    const Double2 columns = Double2{0, 1} + (quad.corner.x - shape.bounds.left + double{x});
    const double row = quad.corner.y - shape.bounds.top + double{y};
    const Double2 inRow = shape.depth.atCorner + shape.depth.perX * columns;
    const Float4 depths = __builtin_shufflevector(
        __builtin_convertvector(inRow + shape.depth.perY * row, Float2),
        __builtin_convertvector(inRow + shape.depth.perY * (row + 1), Float2), 0, 1, 2, 3);
    const Float4 raised = depths > shape.depthLimits[0] ? depths : splat(shape.depthLimits[0]);
    return raised < shape.depthLimits[1] ? raised : splat(shape.depthLimits[1]);
}

template <class Vector>
Int4 lanesPassing(VkCompareOp operation, Vector depth, Vector stored) {
    switch (operation) {
    case VK_COMPARE_OP_LESS: return depth < stored;
    case VK_COMPARE_OP_EQUAL: return depth == stored;
    case VK_COMPARE_OP_LESS_OR_EQUAL: return depth <= stored;
    case VK_COMPARE_OP_GREATER: return depth > stored;
    case VK_COMPARE_OP_NOT_EQUAL: return depth != stored;
    case VK_COMPARE_OP_GREATER_OR_EQUAL: return depth >= stored;
    case VK_COMPARE_OP_ALWAYS: return ~Int4{};
    default: return Int4{};
    }
}

// Tests one sample of the quad's lanes, and gives sample 0 of each that fails.
template <uint32_t bits>
Coverage testDepthOfSample(const DepthStencilState& state, const std::array<std::byte*, 4>& texels,
                           Float4 depths) {
    using Stored = std::conditional_t<bits == 16, uint16_t, int32_t>;
    using Short4 = int16_t __attribute__((vector_size(8)));
    const auto load = [&](size_t lane) {
        Stored word = 0;
        std::memcpy(&word, texels[lane], sizeof word);
        return int32_t{word};
    };
    const Int4 stored{load(0), load(1), load(2), load(3)};
    auto fresh = std::bit_cast<Int4>(depths);
    Int4 passes;
    if constexpr (bits == 32) {
        passes = lanesPassing(state.depthCompare, depths, std::bit_cast<Float4>(stored));
    } else {
        constexpr int32_t largest = (1 << bits) - 1;
        const auto code = [&](size_t lane) {
            return static_cast<int32_t>(floatToUnorm(depths[lane], largest));
        };
        fresh = Int4{code(0), code(1), code(2), code(3)};
        passes = lanesPassing(state.depthCompare, fresh, stored & largest);
        fresh |= stored & ~largest;
    }
    if (state.depthWrite) {
        const Int4 kept = (passes & fresh) | (~passes & stored);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 4; ++lane) {
            const auto word = static_cast<Stored>(kept[lane]);
            std::memcpy(texels[lane], &word, sizeof word);
        }
    }
    return ~std::bit_cast<Coverage>(__builtin_convertvector(passes, Short4)) & inEveryLane(1);
}

template <uint32_t bits>
[[gnu::flatten]] void testDepthWithBits(const DepthStencilTarget& target, const SamplePattern& pattern,
                                        std::span<Quad> quads) {
    const Surface surface = target.surface();
    const size_t right = size_t{surface.samples} * surface.format->blockBytes;
    // A lane without the sample may lie outside the image, so it works on this.
    std::array<std::byte, 4> spare{};
    for (Quad& quad : quads) {
        for (uint32_t sample = 0; quad.alive != 0 && sample < pattern.count(); ++sample) {
            const Coverage tested = quad.alive >> sample & inEveryLane(1);
            if (tested == 0)
                continue;
            std::byte* const first = surface.at(quad.corner.x, quad.corner.y, quad.shape->layer, sample);
            const auto texel = [&](uint32_t lane, size_t offset) {
                return (tested & inLane(lane)) != 0 ? first + offset : spare.data();
            };
            const Coverage failed =
                testDepthOfSample<bits>(target.state(),
                                        {texel(0, 0), texel(1, right), texel(2, surface.rowPitch),
                                         texel(3, surface.rowPitch + right)},
                                        depthsOfQuad(quad, pattern.x(sample), pattern.y(sample)));
            quad.failedDepth |= (failed & tested) << sample;
        }
        quad.alive &= ~quad.failedDepth;
    }
}

} // namespace

void testDepthOfQuads(const DepthStencilTarget& target, const SamplePattern& pattern, std::span<Quad> quads) {
    switch (target.surface().format->bits[0]) {
    case 16: return testDepthWithBits<16>(target, pattern, quads);
    case 24: return testDepthWithBits<24>(target, pattern, quads);
    default: return testDepthWithBits<32>(target, pattern, quads);
    }
}

} // namespace reticle::emulated
