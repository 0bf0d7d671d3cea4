// Times a command on a warm background session as a script sees it: from starting `reticle` to its exit.
#include "base/error.h"
#include "base/process.h"
#include "bench/run_benchmarks.h"

#include <benchmark/benchmark.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace reticle {
namespace {

using Words = std::vector<std::string>;

// Gives the start of its standard output.
std::string runToEnd(const std::string& program, Words words) {
    words.insert(words.begin(), programFolder() + "/" + program);
    const FileDescriptor out = memoryFile("output");
    ChildProcess child(words, {{STDOUT_FILENO, out.get()}, {STDERR_FILENO, STDERR_FILENO}});
    siginfo_t ended{};
    ::waitid(P_PID, child.id(), &ended, WEXITED | WNOWAIT);
    if (child.state().number != 0)
        fail("cannot-run", "{} {}", program, toString(child.state()));
    std::string text(100, '\0');
    text.resize(std::max<ssize_t>(::pread(out.get(), text.data(), text.size(), 0), 0));
    return text;
}

void timeCalls(benchmark::State& state, const std::string& program, const Words& words) {
    std::vector<double> times;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        runToEnd(program, words);
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    state.counters["best_ms"] = times.front();
    state.counters["median_ms"] = times[times.size() / 2];
    state.counters["p95_ms"] = times[times.size() * 95 / 100];
}

void measureSession() {
    const std::string created =
        runToEnd("reticle", {"-t", programFolder() + "/../shaders/scene/scene.toml", "--timeout", "60",
                             "--pixel", "130,190", "-c", "next 3"});
    const std::string id = std::to_string(std::stoi(created.substr(created.find(' '))));
    const auto add = [&](const std::string& program, const std::string& command) {
        benchmark::RegisterBenchmark((program + "/" + command).c_str(), timeCalls, program,
                                     Words{"-s", id, "-c", command})
            ->Iterations(200)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    };
    for (const char* command :
         {"status", "list", "info pipeline", "locals", "print gl_FragCoord.xy * 2.0", "seek 2"})
        add("reticle", command);
    // What the same call would cost if it had to load every library.
    add("reticle-core", "status");
    benchmark::RunSpecifiedBenchmarks();
    runToEnd("reticle", {"--terminate", id});
}

} // namespace
} // namespace reticle

int main(int count, char** arguments) {
    return reticle::runBenchmarks(count, arguments, reticle::measureSession);
}
