// What is known of a whole run: its length, each statement's hits, and where its loops' passes start. Its
// size depends on the program's, and not on the run's. All of this moves the timeline that it is given.
#pragma once

#include "debugger/line_values.h"
#include "debugger/timeline/timeline.h"

namespace reticle {

// Keeps every Nth of the items that it is offered, and doubles N to stay small.
template <class Item>
struct EvenSamples {
    static constexpr size_t most = 512;
    std::vector<Item> items;
    uint64_t offered = 0;
    uint64_t stride = 1;

    void offer(const Item& item) {
        if ((offered++ & (stride - 1)) != 0)
            return;
        items.push_back(item);
        if (items.size() <= most)
            return;
        for (size_t index = 0; 2 * index < items.size(); ++index)
            items[index] = items[2 * index];
        items.resize(most / 2 + 1);
        stride *= 2;
    }
};

// A loop as its source has it. A `for` loop's increment opens the next pass, since that pass sees its result.
struct LoopForm {
    Handle<InlinedCall> call;
    Handle<StopSite> head; // The increment, or a `while` loop's test.
    bool headComesLast = false;
};

struct PassStart {
    uint64_t pass = 0;
    uint64_t step = 0;
};

// One execution of a loop, from its first pass to its last.
struct LoopRun {
    Handle<Loop> loop;
    uint64_t begin = 0;
    uint64_t end = 0;
    uint64_t passes = 0; // Those that enter its body.
    EvenSamples<PassStart> starts;
};

struct SiteHits {
    uint64_t count = 0;
    uint64_t firstStep = 0;
};

struct RunOutline {
    explicit RunOutline(Timeline& timeline);

    // The timeline must be at the loop's first statement.
    LoopRun measure(Timeline& timeline, Handle<Loop> loop);
    // The loop must hold the statement of that step.
    LoopRun around(Timeline& timeline, Handle<Loop> loop, uint64_t step);
    // The pass that holds the step, or else the first or the last.
    ShownLoop passNear(Timeline& timeline, const LoopRun& run, uint64_t step) const;
    ShownLoop passNumbered(Timeline& timeline, const LoopRun& run, uint64_t pass) const;
    // At a statement within the loop.
    uint64_t passNow(const Timeline& timeline, Handle<Loop> loop) const;
    bool isInBody(const Timeline& timeline, Handle<Loop> loop) const;

    std::vector<LoopForm> forms; // By loop.
    std::vector<SiteHits> hits;  // By site.
    std::vector<RunSample> samples;
    uint64_t steps = 0;
    std::string note;

private:
    template <class Visit>
    LoopRun measureVisiting(Timeline& timeline, Handle<Loop> loop, const Visit& visit) const;
    template <class IsPast>
    ShownLoop findPass(Timeline& timeline, const LoopRun& run, const IsPast& isPast) const;

    std::map<std::pair<uint32_t, uint64_t>, LoopRun> known_; // By loop and first step.
};

// At a statement, and not at the end or the limit.
bool isAtStep(const Timeline& timeline);
// Does nothing if it is there.
void goToStep(Timeline& timeline, uint64_t step);
bool goToNextStep(Timeline& timeline, const Timeline::AssignmentListener& listener = {});
bool loopHolds(const Program& program, Handle<Loop> loop, const StopSite& site);
// The loop directly within `outer` that holds the site, if any.
Handle<Loop> loopWithin(const Program& program, Handle<Loop> outer, const StopSite& site);
// At the call's first statement.
CallMade callEntered(Timeline& timeline, size_t limit);

} // namespace reticle
