// Makes kernels from a lambda over one lane's numbers. The lambda is an operation's only definition: the
// compiler vectorizes it for each instruction set, and constant folding and atomics call it as it is.
#pragma once

#include "interpreter/ops/cpu.h"
#include "interpreter/ops/table.h"

#include <type_traits>
#include <utility>

namespace reticle {

template <class... T>
struct Domains {};
using Float32 = Domains<float>;
using Floats = Domains<float, double>;
using Word32 = Domains<uint32_t>;
using Unsigneds = Domains<uint32_t, uint64_t>;
using Integers = Domains<uint32_t, int32_t, uint64_t, int64_t>;
using Integers32 = Domains<uint32_t, int32_t>;
using Integers64 = Domains<uint64_t, int64_t>;
using Signless = Domains<uint32_t, uint64_t, float, double>;
using Numbers = Domains<uint32_t, int32_t, uint64_t, int64_t, float, double>;

// Calls `body` with the first lane of each vector that has an active lane.
template <class Body>
[[gnu::always_inline]] inline void forEachVector(const Lanes& lanes, const Body& body) {
    constexpr uint32_t allVectors = (1U << (maxLanes / vectorLanes)) - 1;
    if (lanes.vectors == allVectors) {
#pragma GCC unroll 8
        for (size_t first = 0; first < maxLanes; first += vectorLanes)
            body(first);
        return;
    }
    for (uint32_t rest = lanes.vectors; rest != 0; rest &= rest - 1)
        body(size_t{vectorLanes} * std::countr_zero(rest));
}

template <class WordOf>
[[gnu::always_inline]] inline void fillRow(uint32_t* row, const Lanes& lanes, const WordOf& wordOf) {
    forEachVector(lanes, [=](size_t first) {
#pragma omp simd
        for (size_t lane = 0; lane < vectorLanes; ++lane)
            row[first + lane] = wordOf(first + lane);
    });
}

// Whether the active lanes all have one word.
bool lanesAgree(const uint32_t* row, const Lanes& lanes);

// Picks the version of `Body::run`, which must be inlined, that suits this CPU.
template <class Body>
struct Vectorized {
    [[gnu::flatten]] static void portable(const Op& op, Lanes& lanes) { Body::run(op, lanes); }
    [[gnu::flatten]] RETICLE_AVX2 static void avx2(const Op& op, Lanes& lanes) { Body::run(op, lanes); }
    static Kernel kernel() { return useAvx2() ? avx2 : portable; }
};

template <class T>
constexpr Domain domainOf() {
    constexpr uint32_t family = std::is_floating_point_v<T> ? 2 : std::is_signed_v<T> ? 1 : 0;
    return static_cast<Domain>(family + (sizeof(T) == 8 ? 3 : 0));
}

template <class T>
T fromWords(const uint32_t* words) {
    if constexpr (sizeof(T) == 8)
        return std::bit_cast<T>(words[0] | uint64_t{words[1]} << 32);
    else
        return std::bit_cast<T>(words[0]);
}

template <class T>
void toWords(T value, uint32_t* words) {
    if constexpr (std::is_same_v<T, bool>) {
        words[0] = value ? ~0U : 0U;
    } else if constexpr (sizeof(T) == 8) {
        words[0] = static_cast<uint32_t>(std::bit_cast<uint64_t>(value));
        words[1] = static_cast<uint32_t>(std::bit_cast<uint64_t>(value) >> 32);
    } else {
        words[0] = std::bit_cast<uint32_t>(value);
    }
}

template <class Function, class T, size_t... I>
struct Lanewise {
    static constexpr size_t operandWords = sizeof(T) / 4;
    using Result = decltype(Function{}((static_cast<void>(I), T{})...));
    static constexpr uint32_t resultWords = sizeof(Result) == 8 ? 2 : 1;

    static void scalar(const uint32_t* operands, uint32_t* results) {
        toWords(Function{}(fromWords<T>(operands + I * operandWords)...), results);
    }

    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        uint32_t* const result = lanes.row(op.result);
        const std::array<const uint32_t*, sizeof...(I)> rows{lanes.row(op.in[I])...};
        forEachVector(lanes, [=](size_t first) {
#pragma omp simd
            for (size_t lane = 0; lane < vectorLanes; ++lane)
                toWords(Function{}(fromWords<T>(rows[I] + first + lane)...), result + first + lane);
        });
    }

    static void laneByLane(const Op& op, Lanes& lanes) {
        forEachLane(lanes.active, [&](uint32_t lane) {
            std::array<uint32_t, sizeof...(I) * operandWords> operands{};
            std::array<uint32_t, resultWords> results{};
            for (size_t word = 0; word < operands.size(); ++word)
                operands[word] = lanes.operand(op, word)[lane];
            scalar(operands.data(), results.data());
            for (size_t word = 0; word < results.size(); ++word)
                lanes.result(op, word)[lane] = results[word];
        });
    }

    template <bool vectorize>
    static KernelInfo info() {
        if constexpr (vectorize && operandWords == 1 && resultWords == 1)
            return {.kernel = Vectorized<Lanewise>::kernel(), .scalar = scalar};
        else
            return {.kernel = laneByLane, .scalar = scalar, .results = resultWords};
    }
};

template <bool vectorize, class Function, class... T>
KernelSet makeKernels(Domains<T...> /*domains*/) {
    KernelSet set;
    const auto make = []<class U>(U) {
        if constexpr (std::is_invocable_v<Function, U>)
            return Lanewise<Function, U, 0>::template info<vectorize>();
        else if constexpr (std::is_invocable_v<Function, U, U>)
            return Lanewise<Function, U, 0, 1>::template info<vectorize>();
        else
            return Lanewise<Function, U, 0, 1, 2>::template info<vectorize>();
    };
    ((set[static_cast<size_t>(domainOf<T>())] = make(T{})), ...);
    return set;
}

template <class Set, class Function>
KernelSet lanewise(Function /*definition*/) {
    return makeKernels<true, Function>(Set{});
}

// For what no CPU has vector instructions for.
template <class Set, class Function>
KernelSet laneByLane(Function /*definition*/) {
    return makeKernels<false, Function>(Set{});
}

} // namespace reticle
