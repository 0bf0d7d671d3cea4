// Conversion between a mask of lanes and a row of booleans.
#include "interpreter/ops/lanewise.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace reticle {
namespace {

[[gnu::always_inline]] inline void switchLanesOnAnyCpu(Lanes& lanes, LaneMask active, uint32_t steps) {
    static constexpr std::array<uint32_t, vectorLanes> laneBits{1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t* const flags = lanes.row(activeSlot);
    uint32_t* const counts = lanes.row(stepsSlot);
    const size_t width = lanes.width;
    uint32_t vectors = 0;
    for (size_t first = 0; first < width; first += vectorLanes) {
        const uint32_t bits = active >> first & 0xffU;
        vectors |= (bits != 0 ? 1U : 0U) << first / vectorLanes;
#pragma omp simd
        for (size_t lane = 0; lane < vectorLanes; ++lane) {
            counts[first + lane] += flags[first + lane] & steps;
            flags[first + lane] = (bits & laneBits[lane]) != 0 ? ~0U : 0U;
        }
    }
    lanes.vectors = vectors;
    lanes.active = active;
}

RETICLE_AVX2 void switchLanesOnAvx2(Lanes& lanes, LaneMask active, uint32_t steps) {
    switchLanesOnAnyCpu(lanes, active, steps);
}

#if defined(__x86_64__)
RETICLE_AVX2 LaneMask lanesWhereOnAvx2(const uint32_t* row, uint32_t width) {
    LaneMask mask = 0;
    for (uint32_t first = 0; first < width; first += vectorLanes) {
        const __m256 words = _mm256_loadu_ps(reinterpret_cast<const float*>(row + first));
        mask |= static_cast<LaneMask>(_mm256_movemask_ps(words)) << first;
    }
    return mask;
}

RETICLE_AVX2 bool lanesAgreeOnAvx2(const uint32_t* row, const Lanes& lanes) {
    const auto* const words = reinterpret_cast<const __m256i*>(row);
    const auto* const active = reinterpret_cast<const __m256i*>(lanes.row(activeSlot));
    const __m256i word = _mm256_set1_epi32(static_cast<int>(row[std::countr_zero(lanes.active)]));
    __m256i differences{};
#pragma GCC unroll 8
    for (size_t index = 0; index < maxLanes / vectorLanes; ++index)
        if (index * vectorLanes < lanes.width)
            differences |= (_mm256_loadu_si256(words + index) ^ word) & _mm256_loadu_si256(active + index);
    return _mm256_testz_si256(differences, differences) != 0;
}
#endif

} // namespace

LaneMask lanesWhere(const uint32_t* row, uint32_t width) {
#if defined(__x86_64__)
    if (useAvx2())
        return lanesWhereOnAvx2(row, width);
#endif
    LaneMask mask = 0;
    for (uint32_t lane = 0; lane < width; ++lane)
        mask |= LaneMask{row[lane] >> 31} << lane;
    return mask;
}

bool lanesAgree(const uint32_t* row, const Lanes& lanes) {
#if defined(__x86_64__)
    if (useAvx2())
        return lanesAgreeOnAvx2(row, lanes);
#endif
    const uint32_t word = row[std::countr_zero(lanes.active)];
    uint32_t differences = 0;
    forEachLane(lanes.active, [&](uint32_t lane) { differences |= row[lane] ^ word; });
    return differences == 0;
}

void switchLanes(Lanes& lanes, LaneMask active, uint32_t steps) {
    if (useAvx2())
        switchLanesOnAvx2(lanes, active, steps);
    else
        switchLanesOnAnyCpu(lanes, active, steps);
}

} // namespace reticle
