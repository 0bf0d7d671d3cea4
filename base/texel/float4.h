// Four floats that are computed on at once: a texel's channels, or one value across a quad. Each element
// gets exactly the result of the scalar operation, on any CPU.
#pragma once

#include <cstring>

namespace reticle {

using Float4 = float __attribute__((vector_size(16)));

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

} // namespace reticle
