// One colour attachment of a draw: blending, logic operations and the write mask.
#pragma once

#include "base/texel/float4.h"
#include "replay/emulated/raster/coverage.h"

namespace reticle::emulated {

// By channel, each with a word for the four lanes.
using QuadColor = std::array<Float4, 4>;

class ColorTarget {
public:
    // Fails with "unsupported" for a format with 64-bit channels.
    ColorTarget(const Surface& surface, const BlendState& state, size_t attachment);

    const Surface& surface() const { return surface_; }
    bool blends() const { return blend_.blendEnable != VK_FALSE; }

    // `corner` is the quad's first texel, and `second` the second source of dual-source blending.
    void writeQuad(std::byte* corner, Coverage samples, const QuadColor& color,
                   const QuadColor& second) const;
    // For one sample.
    void write(std::byte* texel, const Texel& color, const Texel& second) const;

private:
    Float4 inRange(Float4 values) const;
    QuadColor blended(const QuadColor& color, const QuadColor& second, const QuadColor& stored) const;
    template <class Codec>
    void writeWith(std::byte* corner, Coverage samples, const QuadColor& color,
                   const QuadColor& second) const;

    Surface surface_;
    VkPipelineColorBlendAttachmentState blend_{.colorWriteMask = 0xf};
    VkLogicOp logicOp_ = VK_LOGIC_OP_COPY;
    Float4 constants_{};
    Texel writtenBits_{};
    bool replaces_ = true; // No stored bit is kept or combined.
};

} // namespace reticle::emulated
