// A texel as a Value.
#pragma once

#include "base/texel/format.h"
#include "debugger/value.h"

#include <span>

namespace reticle {

// One to four words, as a scalar or a vector of floats or, for an integer kind, of integers.
Value wordsValue(std::string name, NumericKind kind, std::span<const uint32_t> words);

// A colour has four components. Depth or stencil alone is a scalar, and the two together a struct.
Value texelValue(std::string name, const FormatInfo& format, const Texel& texel);

} // namespace reticle
