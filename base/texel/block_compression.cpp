#include "base/texel/block_compression.h"

#include "base/error.h"

namespace reticle {

Texel decodeCompressedTexel(const FormatInfo& format, const std::byte*, uint32_t) {
    fail("unsupported", "texels of {} cannot be decoded", format.name);
}

} // namespace reticle
