// The choice, at run time, between kernels for AVX2 and kernels for any CPU. Both give the same bits.
#pragma once

#include <cstdlib>

#if defined(__x86_64__)
#define RETICLE_AVX2 [[gnu::target("avx2,fma,bmi,bmi2,lzcnt,popcnt")]]
#else
#define RETICLE_AVX2
#endif

namespace reticle {

inline bool useAvx2() {
#if defined(__x86_64__)
    static const bool available = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                                  __builtin_cpu_supports("bmi2") && std::getenv("RETICLE_NO_AVX2") == nullptr;
    return available;
#else
    return false;
#endif
}

template <class Action>
[[gnu::flatten]] RETICLE_AVX2 auto onAvx2(const Action& action) {
    return action();
}

// Compiles the action, with all that it can inline, for both kinds of CPU.
template <class Action>
auto onBestCpu(const Action& action) {
    return useAvx2() ? onAvx2(action) : action();
}

} // namespace reticle
