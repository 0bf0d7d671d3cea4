// Reads an operand as one of SPIR-V's enums, none of which can hold a number with the highest bit set.
#pragma once

#include <algorithm>
#include <cstdint>

namespace reticle {

template <class Enum>
Enum enumerant(uint32_t word) {
    return static_cast<Enum>(std::min<uint32_t>(word, INT32_MAX));
}

} // namespace reticle
