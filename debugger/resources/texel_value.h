// A texel as a Value.
#pragma once

#include "base/texel/format.h"
#include "debugger/value.h"

#include <span>

namespace reticle {

// One to four words, as a scalar or a vector of floats or, for an integer kind, of integers.
Value wordsValue(std::string name, NumericKind kind, std::span<const uint32_t> words);

} // namespace reticle
