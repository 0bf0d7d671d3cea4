// One pixel of pathtrace.glsl, beside RenderDoc's pixel debugger.
#include "base/process.h"
#include "bench/targets/measuring.h"
#include "bench/targets/table.h"
#include "debugger/session.h"
#include "tests/support/scratch.h"

#include <sstream>

namespace reticle::bench {

void measureRenderDoc(Table& table) {
    const Scratch scratch;
    const std::string shader = workloadPath("pathtrace.glsl");
    costOf({"renderdoccmd", "capture", "--wait-for-exit", "--capture-file", scratch.path("pathtrace"),
            programFolder() + "/renderdoc_subject", shader});
    const auto inRenderDoc = [&](double& whole) {
        // Debian's module is for Debian's Python, which need not be the first in PATH.
        std::istringstream times(costOf({"/usr/bin/python3", projectPath("bench/renderdoc/time_pixel.py"),
                                         scratch.path("pathtrace_capture.rdc"), "80", "45"})
                                     .output);
        double openAndPick = 0;
        double run = 0;
        if (!(times >> openAndPick >> run))
            fail("cannot-run", "RenderDoc said: {}", times.str());
        whole = std::min(whole, openAndPick + run);
        return run;
    };
    const auto inReticle = [&] {
        Session session(shader, {{.size = {{160, 90}}}});
        session.pickPixel(80, 45);
        const double time = timeOf([&] { session.move(Motion::Continue); });
        session.move(Motion::ReverseStep);
        return time;
    };
    const auto fromCold = [&] {
        return costOfReticle({"debug", shader, "--size", "160x90", "--pixel", "80,45", "-c", "continue"})
            .milliseconds;
    };
    double whole = INFINITY;
    const std::vector<double> best = bestOf(3, {[&] { return inRenderDoc(whole); }, inReticle, fromCold});
    table.timesAsFast("One pixel of `pathtrace.glsl` to its end, able to step back", {best[1]},
                      {best[0], "ms", "RenderDoc"}, 100);
    table.timesAsFast("The same from a cold start", {best[2]},
                      {whole, "ms", "RenderDoc's open, pick and run"}, 10);
}

} // namespace reticle::bench
