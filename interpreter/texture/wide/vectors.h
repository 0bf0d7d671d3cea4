// Eight lanes' numbers in an AVX2 register. A comparison gives -1 in the lanes where it holds.
#pragma once

#include "interpreter/ops/cpu.h"
#include "interpreter/run/lanes.h"

#include <immintrin.h>

#include <array>
#include <cstddef>

#define RETICLE_WIDE [[gnu::always_inline]] RETICLE_AVX2 inline

namespace reticle::wide {

using Float8 = float __attribute__((vector_size(32)));
using Int8 = int __attribute__((vector_size(32)));
using Word8 = uint32_t __attribute__((vector_size(32)));
using Color8 = std::array<Float8, 4>;

RETICLE_WIDE Float8 all(float value) {
    return _mm256_set1_ps(value);
}
RETICLE_WIDE Int8 all(int value) {
    return Int8(_mm256_set1_epi32(value));
}
RETICLE_WIDE Int8 loadInts(const void* from) {
    return Int8(_mm256_loadu_si256(static_cast<const __m256i*>(from)));
}
// An absent row holds zeros.
RETICLE_WIDE Float8 floatsAt(const uint32_t* row, size_t first) {
    return row != nullptr ? Float8(loadInts(row + first)) : Float8{};
}
RETICLE_WIDE Float8 toFloats(Int8 values) {
    return _mm256_cvtepi32_ps(__m256i(values));
}
RETICLE_WIDE Int8 truncated(Float8 values) {
    return Int8(_mm256_cvttps_epi32(values));
}
RETICLE_WIDE Float8 magnitude(Float8 values) {
    return Float8(Int8(values) & INT32_MAX);
}
RETICLE_WIDE Float8 choose(Int8 condition, Float8 whenTrue, Float8 whenFalse) {
    return _mm256_blendv_ps(whenFalse, whenTrue, Float8(condition));
}
RETICLE_WIDE Color8 choose(Int8 condition, const Color8& whenTrue, const Color8& whenFalse) {
    return {choose(condition, whenTrue[0], whenFalse[0]), choose(condition, whenTrue[1], whenFalse[1]),
            choose(condition, whenTrue[2], whenFalse[2]), choose(condition, whenTrue[3], whenFalse[3])};
}
RETICLE_WIDE Int8 least(Int8 a, Int8 b) {
    return Int8(_mm256_min_epi32(__m256i(a), __m256i(b)));
}
RETICLE_WIDE Int8 most(Int8 a, Int8 b) {
    return Int8(_mm256_max_epi32(__m256i(a), __m256i(b)));
}
// NaN becomes `low`.
RETICLE_WIDE Float8 confined(Float8 values, Float8 low, Float8 high) {
    return _mm256_min_ps(_mm256_max_ps(values, low), high);
}
RETICLE_WIDE bool anyOf(Int8 condition) {
    return _mm256_movemask_ps(Float8(condition)) != 0;
}
RETICLE_WIDE LaneMask maskOf(Int8 condition) {
    return static_cast<uint32_t>(_mm256_movemask_ps(Float8(condition)));
}
// From the mask's low eight bits.
RETICLE_WIDE Int8 conditionOf(LaneMask lanes) {
    const Int8 bits{1, 2, 4, 8, 16, 32, 64, 128};
    return (all(static_cast<int>(lanes & 0xffU)) & bits) == bits;
}
// On many CPUs, eight loads take less time than one gather instruction.
struct Indices {
    Indices() = default;
    RETICLE_WIDE explicit Indices(Int8 values) { set(values); }
    RETICLE_WIDE void set(Int8 values) {
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(lanes.data()), __m256i(values));
        // Reading them back is faster than the extraction that the compiler would choose.
        asm("" : "+m"(lanes));
    }
    alignas(32) std::array<uint32_t, vectorLanes> lanes;
};
template <int lane>
RETICLE_WIDE Float8 withLane(Float8 others, const void* word) {
    const Float8 everywhere = _mm256_broadcast_ss(static_cast<const float*>(word));
    return lane == 0 ? everywhere : _mm256_blend_ps(others, everywhere, 1 << lane);
}
template <int lane = vectorLanes - 1>
RETICLE_WIDE Float8 gathered(const std::byte* words, const Indices& indices) {
    Float8 earlier{};
    if constexpr (lane > 0)
        earlier = gathered<lane - 1>(words, indices);
    return withLane<lane>(earlier, words + size_t{4} * indices.lanes[lane]);
}
RETICLE_WIDE Float8 mixed(Float8 first, Float8 second, Float8 weight) {
    return first + (second - first) * weight;
}
RETICLE_WIDE Color8 mixed(const Color8& first, const Color8& second, Float8 weight) {
    return {mixed(first[0], second[0], weight), mixed(first[1], second[1], weight),
            mixed(first[2], second[2], weight), mixed(first[3], second[3], weight)};
}

} // namespace reticle::wide
