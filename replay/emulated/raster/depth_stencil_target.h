// The depth bounds, stencil and depth tests of one draw, in that order, and their writes.
#pragma once

#include "replay/emulated/inspection.h"
#include "replay/emulated/machine/surface.h"

namespace reticle::emulated {

class DepthStencilTarget {
public:
    DepthStencilTarget(const Surface& surface, const DepthStencilState& state);

    const Surface& surface() const { return surface_; }
    const DepthStencilState& state() const { return state_; }
    bool testsOnlyDepth() const { return testsDepth_ && !testsBounds_ && !testsStencil_; }
    bool testsAnything() const { return testsDepth_ || testsBounds_ || testsStencil_; }

    // For one sample. A shader's stencil reference, if it gives one, replaces the pipeline's.
    FragmentOutcome test(std::byte* texel, float depth, bool frontFacing,
                         std::optional<uint32_t> reference) const;

private:
    bool isWithinBounds(const std::byte* texel) const;
    bool testDepth(std::byte* texel, float depth) const;

    Surface surface_;
    DepthStencilState state_;
    bool testsDepth_;
    bool testsBounds_;
    bool testsStencil_;
    uint32_t stencilOffset_;
};

} // namespace reticle::emulated
