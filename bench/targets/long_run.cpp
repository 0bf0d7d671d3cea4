// One thread that makes ten million passes: running it, and moving about in it.
#include "bench/targets/measuring.h"
#include "bench/targets/table.h"
#include "debugger/session.h"

#include <algorithm>
#include <random>

namespace reticle::bench {
namespace {

// The loop of longloop.comp. The compiler cannot know where it starts.
uint32_t longLoopInCpp() {
    const volatile uint32_t first = 1;
    uint32_t state = first;
    for (uint32_t i = 0; i < 10'000'000; ++i) {
        state = state * 1664525U + 1013904223U;
        state ^= state >> 11;
    }
    return state;
}

struct SlowestMoves {
    double step = 0;
    double seek = 0;
};

SlowestMoves moveAbout(Session& session, uint64_t steps) {
    std::mt19937_64 random(1);
    SlowestMoves slowest;
    for (int visit = 0; visit < 200; ++visit) {
        // The first is at the end, and the second is as far from it as can be.
        const uint64_t step = visit == 0 ? steps : visit == 1 ? steps / 1000 : random() % steps;
        slowest.seek = std::max(slowest.seek, timeOf([&] { session.seek(step); }));
        for (const Motion motion : {Motion::ReverseStep, Motion::ReverseNext, Motion::Step, Motion::Next})
            slowest.step = std::max(slowest.step, timeOf([&] { session.move(motion); }));
    }
    return slowest;
}

} // namespace

void measureLongRun(Table& table) {
    const std::string path = workloadPath("longloop.comp");
    volatile uint32_t expected = 0;
    const double native = bestOf(5, {[&] { return timeOf([&] { expected = longLoopInCpp(); }); }})[0];
    SlowestMoves slowest{INFINITY, INFINITY};
    const double run =
        bestOf(3, {[&] {
                   Session session(path, {});
                   session.pickThread({});
                   const double time = timeOf([&] { session.move(Motion::Continue); });
                   if (std::get<uint32_t>(session.evaluate("result").scalar) != expected)
                       fail("wrong-result", "longloop.comp and its C++ loop disagree");
                   const SlowestMoves moves = moveAbout(session, session.stop().value().step);
                   slowest = {std::min(slowest.step, moves.step), std::min(slowest.seek, moves.seek)};
                   return time;
               }})[0];
    table.atMost("`longloop.comp` stepped to its end", {run}, {native, "ms", "C++"}, 200);
    table.under("Its memory",
                {costOfReticle({"debug", path, "--thread", "0", "-c", "continue"}).mebibytes, "MiB"}, 200);
    table.atMost("The slowest of 800 steps in it, forward and back", {slowest.step}, {run, "ms", "the run"},
                 1.0 / 200);
    table.atMost("The slowest of 200 seeks in it", {slowest.seek}, {run, "ms", "the run"}, 1.0 / 30);
}

} // namespace reticle::bench
