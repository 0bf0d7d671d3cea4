// Decoding of BC1 to BC7, by the Khronos Data Format Specification.
#pragma once

#include "base/texel/format.h"

namespace reticle {

// `index` counts the block's 16 texels row by row.
Texel decodeCompressedTexel(const FormatInfo& format, const std::byte* block, uint32_t index);

} // namespace reticle
