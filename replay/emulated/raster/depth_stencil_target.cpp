#include "replay/emulated/raster/depth_stencil_target.h"

#include "base/texel/channel.h"
#include "base/texel/comparison.h"

namespace reticle::emulated {
namespace {

uint32_t stencilAfter(VkStencilOp operation, uint32_t stored, uint32_t reference) {
    switch (operation) {
    case VK_STENCIL_OP_ZERO: return 0;
    case VK_STENCIL_OP_REPLACE: return reference;
    case VK_STENCIL_OP_INCREMENT_AND_CLAMP: return std::min(stored + 1, 255U);
    case VK_STENCIL_OP_DECREMENT_AND_CLAMP: return std::max(stored, 1U) - 1;
    case VK_STENCIL_OP_INVERT: return ~stored;
    case VK_STENCIL_OP_INCREMENT_AND_WRAP: return stored + 1;
    case VK_STENCIL_OP_DECREMENT_AND_WRAP: return stored - 1;
    default: return stored;
    }
}

template <size_t Size, class Number>
bool testStoredDepth(const DepthStencilState& state, std::byte* texel, Number depth) {
    Number stored = 0;
    std::memcpy(&stored, texel, Size);
    const bool passes = passesComparison(state.depthCompare, depth, stored);
    if (passes && state.depthWrite)
        std::memcpy(texel, &depth, Size);
    return passes;
}

} // namespace

DepthStencilTarget::DepthStencilTarget(const Surface& surface, const DepthStencilState& state)
    : surface_(surface), state_(state), testsDepth_(state.depthTest && surface.format->hasDepth),
      testsBounds_(state.depthBounds && surface.format->hasDepth),
      testsStencil_(state.stencilTest && surface.format->hasStencil),
      stencilOffset_(aspectBytes(*surface.format, VK_IMAGE_ASPECT_STENCIL_BIT).offset) {}

bool DepthStencilTarget::isWithinBounds(const std::byte* texel) const {
    const float stored = toColor(decodeTexel(*surface_.format, texel))[0];
    return stored >= (*state_.depthBounds)[0] && stored <= (*state_.depthBounds)[1];
}

bool DepthStencilTarget::testDepth(std::byte* texel, float depth) const {
    switch (surface_.format->bits[0]) {
    case 16: return testStoredDepth<2>(state_, texel, floatToUnorm(depth, 0xffffU));
    case 24: return testStoredDepth<3>(state_, texel, floatToUnorm(depth, 0xffffffU));
    default: return testStoredDepth<4>(state_, texel, depth);
    }
}

FragmentOutcome DepthStencilTarget::test(std::byte* texel, float depth, bool frontFacing,
                                         std::optional<uint32_t> reference) const {
    if (testsBounds_ && !isWithinBounds(texel))
        return FragmentOutcome::Depth;
    const auto depthOutcome = [&] {
        return !testsDepth_ || testDepth(texel, depth) ? FragmentOutcome::Passed : FragmentOutcome::Depth;
    };
    if (!testsStencil_)
        return depthOutcome();

    const VkStencilOpState& face = frontFacing ? state_.front : state_.back;
    const auto stored = static_cast<uint32_t>(texel[stencilOffset_]);
    const uint32_t wanted = reference.value_or(face.reference) & 0xffU;
    FragmentOutcome outcome = FragmentOutcome::Stencil;
    VkStencilOp operation = face.failOp;
    if (passesComparison(face.compareOp, wanted & face.compareMask, stored & face.compareMask)) {
        outcome = depthOutcome();
        operation = outcome == FragmentOutcome::Passed ? face.passOp : face.depthFailOp;
    }
    texel[stencilOffset_] = static_cast<std::byte>(
        (stored & ~face.writeMask) | (stencilAfter(operation, stored, wanted) & face.writeMask));
    return outcome;
}

} // namespace reticle::emulated
