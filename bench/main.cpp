// Times whole frames on one core, in the emulator and in lavapipe. The two take turns, so that a busy machine
// slows both alike. Each figure is the best run of the frame alone, without loading or compiling.
#include "base/process.h"
#include "bench/run_benchmarks.h"
#include "frontend/source.h"
#include "replay/emulated/emulated_replay.h"
#include "replay/gpu/gpu_replay.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace reticle {
namespace {

struct Workload {
    std::string file;
    std::string extent;
    SourceOptions options;
    bool runsOnLavapipe = true;
};

std::vector<Workload> workloads() {
    return {
        {"raymarch.glsl", "640x360", {.size = {{640, 360}}}},
        {"pathtrace.glsl", "160x90", {.size = {{160, 90}}}},
        {"sort.comp", "1024 groups", {.groups = {{1024, 1, 1}}}},
        // Lavapipe 22 ends a loop after 65,535 passes, so its time would be that of other work.
        {"longloop.comp", "1 thread", {}, false},
    };
}

void measure(benchmark::State& state, const Workload& workload, GpuReplay& lavapipe) {
    const std::string path = programFolder() + "/../shaders/workloads/" + workload.file;
    const Frame frame = SourceLoader().load(path, workload.options).frame;
    EmulatedReplay emulator({.threads = 1});
    Progress progress;
    double emulatorBest = INFINITY;
    double lavapipeBest = INFINITY;
    while (state.KeepRunning()) {
        const double milliseconds = emulator.run(frame, {}, progress).milliseconds;
        state.SetIterationTime(milliseconds / 1000);
        emulatorBest = std::min(emulatorBest, milliseconds);
        if (workload.runsOnLavapipe)
            lavapipeBest = std::min(lavapipeBest, lavapipe.run(frame, {.repeat = 2}, progress).milliseconds);
    }
    state.counters["emulator_ms"] = emulatorBest;
    if (workload.runsOnLavapipe) {
        state.counters["lavapipe_ms"] = lavapipeBest;
        state.counters["ratio"] = emulatorBest / lavapipeBest;
    }
}

void measureAll() {
    ::setenv("LP_NUM_THREADS", "1", 1);
    GpuReplay lavapipe({.device = "llvmpipe"});
    benchmark::AddCustomContext("device", lavapipe.device().name);
    benchmark::AddCustomContext("driver", lavapipe.device().driver);
    for (const Workload& workload : workloads()) {
        const std::string name = workload.file + "/" + workload.extent;
        benchmark::RegisterBenchmark(
            name.c_str(),
            [workload, &lavapipe](benchmark::State& state) { measure(state, workload, lavapipe); })
            ->UseManualTime()
            ->Iterations(workload.runsOnLavapipe ? 5 : 1)
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace
} // namespace reticle

int main(int count, char** arguments) {
    return reticle::runBenchmarks(count, arguments, reticle::measureAll);
}
