// The shaders that copy one sample of each pixel between a multisampled image and a plain one.
#pragma once

#include "base/blob.h"

namespace reticle {

// Stencil cannot be written by a shader on every device. It is built up one bit a draw, by discarding the
// fragments that lack the bit.
enum class SampleKind : uint8_t { Float, Signed, Unsigned, Depth, StencilBit };

// The fragment shaders' push constants. The source image is at binding 0.
struct SampleCopyConstants {
    uint32_t sourceSample = 0;
    uint32_t sampleMask = UINT32_MAX;
    uint32_t stencilBit = 0;
};

// Three vertices that cover the viewport.
Blob coveringVertexShader();
Blob sampleCopyShader(SampleKind kind, bool fromMultisampled);

} // namespace reticle
