// Whole frames in the emulator: beside lavapipe, on two cores, and under the analyses.
#include "bench/targets/measuring.h"
#include "bench/targets/table.h"
#include "debugger/expression_image.h"
#include "debugger/findings.h"
#include "debugger/profile/profile.h"
#include "debugger/session.h"

#include <cstdlib>

namespace reticle::bench {
namespace {

constexpr int frameRounds = 7;

struct Workload {
    std::string file;
    std::string extent;
    SourceOptions options;
    ImageRequest image; // Late in the shader, so that nearly all of it runs.

    std::string name() const { return fmt::format("`{}`, {}", file.substr(file.find('/') + 1), extent); }
    Session open(uint32_t threads, Backend backend = Backend::Emulator) const {
        return {workloadPath(file), {options, backend, "llvmpipe", threads}};
    }
};

std::vector<Workload> workloads() {
    return {{"raymarch.glsl", "640x360", {.size = {{640, 360}}}, {"color", "79"}},
            {"pathtrace.glsl", "160x90", {.size = {{160, 90}}}, {"sum", "71"}},
            {"sort.comp", "1024 groups", {.groups = {{1024, 1, 1}}}, {"tile[me]", "28"}},
            {"textured/textured.toml", "640x360", {.size = {{640, 360}}}, {"albedo", "layers.frag:37"}}};
}

std::function<double()> frameTime(Session& session, Backend backend) {
    return [&session, backend] { return session.render({.backend = backend, .repeat = 2}).milliseconds; };
}

} // namespace

void measureWholeFrames(Table& table) {
    ::setenv("LP_NUM_THREADS", "1", 1);
    for (const Workload& workload : workloads()) {
        Session one = workload.open(1);
        Session two = workload.open(2);
        const std::vector<double> best =
            bestOf(frameRounds, {frameTime(one, Backend::Emulator), frameTime(one, Backend::Gpu),
                                 frameTime(two, Backend::Emulator)});
        table.atMost(workload.name(), {best[0]}, {best[1], "ms", "lavapipe"}, 2);
        table.timesAsFast("The same on two cores", {best[2]}, {best[0], "ms", "one core"}, 1.8);
    }
    ::unsetenv("LP_NUM_THREADS");
}

void measureAnalyses(Table& table) {
    for (const Workload& workload : workloads()) {
        Session session = workload.open(1);
        const std::vector<double> best =
            bestOf(frameRounds, {[&] { return timeOf([&] { session.render({Backend::Emulator}); }); },
                                 [&] { return timeOf([&] { session.check({}); }); },
                                 [&] { return timeOf([&] { session.profile({.runs = 0}); }); },
                                 [&] { return timeOf([&] { session.image(workload.image); }); }});
        const Figure plain{best[0], "ms", "plain frame"};
        table.atMost("`check` of " + workload.name(), {best[1]}, plain, 4);
        table.atMost("`profile` of it", {best[2]}, plain, 2);
        table.atMost("`image` of it, at its last line", {best[3]}, plain, 2);
    }
}

} // namespace reticle::bench
