// The steps between a texel's bytes and a shader's value that fetching and filtering share.
#pragma once

#include "interpreter/texture/texture.h"

namespace reticle {

// The word for 1 in the view's kind of number.
uint32_t oneOf(const Texture& texture);
// Decodes the texel at x, y of a level from its block, and keeps the view's aspect.
Texel decodeAspect(const Texture& texture, const std::byte* block, uint32_t x, uint32_t y);
bool hasSwizzle(const Texture& texture);
Texel swizzled(const Texture& texture, const Texel& texel);

} // namespace reticle
