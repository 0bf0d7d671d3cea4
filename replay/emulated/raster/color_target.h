// One colour attachment of a draw: blending, logic operations and the write mask.
#pragma once

#include "base/texel/float4.h"
#include "replay/emulated/machine/surface.h"

namespace reticle::emulated {

class ColorTarget {
public:
    // Fails with "unsupported" for a format with 64-bit channels.
    ColorTarget(const Surface& surface, const BlendState& state, size_t attachment);

    const Surface& surface() const { return surface_; }
    // Whether a write is just encodeTexel,
    bool replaces() const { return replaces_ && !blend_.blendEnable; }
    // and stores the shader's four words as they are.
    bool storesVerbatim() const { return replaces() && surface_.format->bits[3] == 32; }
    bool blends() const { return blend_.blendEnable != VK_FALSE; }

    // For one sample. `second` is the second source of dual-source blending.
    void write(std::byte* texel, const Texel& color, const Texel& second) const;

private:
    Float4 inRange(const Texel& color) const;
    Texel blended(const Texel& color, const Texel& second, const Texel& stored) const;

    Surface surface_;
    VkPipelineColorBlendAttachmentState blend_{.colorWriteMask = 0xf};
    VkLogicOp logicOp_ = VK_LOGIC_OP_COPY;
    Float4 constants_{};
    Texel writtenBits_{};
    bool replaces_ = true; // No stored bit is kept or combined.
};

} // namespace reticle::emulated
