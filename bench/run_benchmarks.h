// The main function of a program that uses Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdio>
#include <exception>

namespace reticle {

// `measure` registers the benchmarks and runs them. Gives the exit status.
inline int runBenchmarks(int count, char** arguments, void (*measure)()) {
    benchmark::Initialize(&count, arguments);
    if (benchmark::ReportUnrecognizedArguments(count, arguments))
        return 2;
    try {
        measure();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
    benchmark::Shutdown();
    return 0;
}

} // namespace reticle
