// Four floats that are computed on at once: a texel's channels, or one value across a quad. Each element
// gets exactly the result of the scalar operation, on any CPU.
#pragma once

#include <array>
#include <cstring>

namespace reticle {

using Float4 = float __attribute__((vector_size(16)));

using Int4 = int __attribute__((vector_size(16)));

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

inline Float4 loadFloat4(const void* from) {
    Float4 values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

inline void storeFloat4(void* to, Float4 values) {
    std::memcpy(to, &values, sizeof values);
}

inline std::array<Float4, 4> transposed(const std::array<Float4, 4>& rows) {
    const Float4 upperLeft = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    const Float4 upperRight = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    const Float4 lowerLeft = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    const Float4 lowerRight = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    return {__builtin_shufflevector(upperLeft, lowerLeft, 0, 1, 4, 5),
            __builtin_shufflevector(upperLeft, lowerLeft, 2, 3, 6, 7),
            __builtin_shufflevector(upperRight, lowerRight, 0, 1, 4, 5),
            __builtin_shufflevector(upperRight, lowerRight, 2, 3, 6, 7)};
}

} // namespace reticle
