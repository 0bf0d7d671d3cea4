#include "debugger/overview/outline.h"

#include "debugger/variables/scope.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr uint64_t stepsWorthKeeping = 20'000;
constexpr size_t mostKeptLoops = 1024;

// Whether every pass comes to that block before it can leave the loop.
bool precedesExits(const Program& program, const Loop& loop, uint32_t block) {
    return std::none_of(&program.blocks[loop.header], &program.blocks[block], [&](const Block& earlier) {
        return earlier.exit == Exit::Branch && std::max(earlier.target, earlier.otherwise) > loop.last;
    });
}

std::vector<LoopForm> formsOfLoops(const Program& program) {
    const Symbols& symbols = program.symbols;
    std::vector<LoopForm> forms(program.loops.size());
    std::vector<std::pair<Handle<StopSite>, Handle<StopSite>>> ends(forms.size());
    for (uint32_t index = 0; index < symbols.stops.size(); ++index) {
        const StopSite& site = symbols.stops[index];
        if (site.isWithinStatement || site.returnedFrom)
            continue;
        for (auto loop = program.blocks[site.block].loop; loop; loop = program.loops[loop.index].parent) {
            Handle<InlinedCall>& call = forms[loop.index].call;
            if (!call || !symbols.isWithin(site.call, call)) {
                call = site.call;
                ends[loop.index].first = {index};
            }
            if (call == site.call)
                ends[loop.index].second = {index};
        }
    }
    for (size_t index = 0; index < forms.size(); ++index) {
        const auto [first, last] = ends[index];
        if (first == last)
            continue;
        const Loop& loop = program.loops[index];
        const StopSite& top = symbols.stops[first.index];
        const bool testsFirst = top.place == loop.place && precedesExits(program, loop, top.block);
        forms[index].headComesLast =
            !testsFirst && symbols.stops[last.index].place == loop.place && loop.place.line <= top.place.line;
        if (testsFirst || forms[index].headComesLast)
            forms[index].head = forms[index].headComesLast ? last : first;
    }
    return forms;
}

RunSample sampleAt(const Symbols& symbols, uint64_t step, const StopSite& site) {
    RunSample sample{step, {}, symbols.files[site.place.file], site.place.line};
    for (Handle<InlinedCall> call = site.call; call; call = symbols[call].caller)
        sample.functions.insert(sample.functions.begin(), symbols[call].function);
    return sample;
}

} // namespace

bool isAtStep(const Timeline& timeline) {
    return timeline.now().phase == Moment::Phase::Running && timeline.isAtStatement();
}

void goToStep(Timeline& timeline, uint64_t step) {
    if (!isAtStep(timeline) || timeline.step() != step)
        timeline.seekStep(step);
}

bool goToNextStep(Timeline& timeline, const Timeline::AssignmentListener& listener) {
    return timeline.forward([&] { return timeline.isAtStatement(); }, listener);
}

bool loopHolds(const Program& program, Handle<Loop> loop, const StopSite& site) {
    return program.loops[loop.index].header <= site.block && site.block <= program.loops[loop.index].last;
}

Handle<Loop> loopWithin(const Program& program, Handle<Loop> outer, const StopSite& site) {
    Handle<Loop> loop = program.blocks[site.block].loop;
    while (loop && program.loops[loop.index].parent != outer)
        loop = program.loops[loop.index].parent;
    return loop;
}

CallMade callEntered(Timeline& timeline, size_t limit) {
    const Symbols& symbols = timeline.program().symbols;
    const StopSite& site = timeline.site();
    const InlinedCall& inlined = symbols[site.call];
    const SourceLine place = inlined.caller ? inlined.site : site.place;
    CallMade call{inlined.function, symbols.files[place.file], place.line, timeline.step()};
    for (const Symbol* const symbol : localsIn(symbols, {site.call, site.place, site.visible}))
        if (Value value = readSymbol(timeline, *symbol, limit); value.state == Value::State::Known)
            call.arguments.push_back(std::move(value));
    return call;
}

RunOutline::RunOutline(Timeline& timeline)
    : forms(formsOfLoops(timeline.program())), hits(timeline.program().symbols.stops.size()) {
    const Program& program = timeline.program();
    EvenSamples<Handle<StopSite>> sites;
    const auto count = [&] {
        if (SiteHits& site = hits[timeline.now().site.index]; site.count++ == 0)
            site.firstStep = timeline.step();
        sites.offer(timeline.now().site);
    };
    goToStep(timeline, 0);
    while (isAtStep(timeline)) {
        if (const Handle<Loop> loop = loopWithin(program, {}, timeline.site())) {
            const LoopRun run = measureVisiting(timeline, loop, count);
            known_.emplace(std::pair(loop.index, run.begin), run);
        } else {
            count();
            goToNextStep(timeline);
        }
    }
    steps = sites.offered;
    if (timeline.now().limit)
        note = toString(*timeline.now().limit);
    for (const Handle<StopSite> site : sites.items)
        samples.push_back(
            sampleAt(program.symbols, samples.size() * sites.stride, program.symbols.stops[site.index]));
}

uint64_t RunOutline::passNow(const Timeline& timeline, Handle<Loop> loop) const {
    const LoopForm& form = forms[loop.index];
    const bool opensNext = form.headComesLast && timeline.now().site.index >= form.head.index;
    return timeline.batch().passesOf(loop) + (opensNext ? 2 : 1);
}

bool RunOutline::isInBody(const Timeline& timeline, Handle<Loop> loop) const {
    const LoopForm& form = forms[loop.index];
    return timeline.site().call == form.call && timeline.now().site != form.head;
}

template <class Visit>
LoopRun RunOutline::measureVisiting(Timeline& timeline, Handle<Loop> loop, const Visit& visit) const {
    LoopRun run{loop, timeline.step(), timeline.step()};
    uint64_t latest = 0;
    const auto hasLeft = [&] {
        if (!timeline.isAtStatement())
            return false;
        const uint64_t pass = passNow(timeline, loop);
        if (!loopHolds(timeline.program(), loop, timeline.site()) || pass < latest)
            return true;
        if (pass > latest)
            run.starts.offer({pass, run.end});
        if (pass > run.passes && isInBody(timeline, loop))
            run.passes = pass;
        latest = pass;
        ++run.end;
        visit();
        return false;
    };
    hasLeft();
    timeline.forward(hasLeft);
    return run;
}

LoopRun RunOutline::measure(Timeline& timeline, Handle<Loop> loop) {
    const std::pair key(loop.index, timeline.step());
    if (const auto found = known_.find(key); found != known_.end())
        return found->second;
    LoopRun run = measureVisiting(timeline, loop, [] {});
    if (run.end - run.begin > stepsWorthKeeping && known_.size() < mostKeptLoops)
        known_.emplace(key, run);
    return run;
}

LoopRun RunOutline::around(Timeline& timeline, Handle<Loop> loop, uint64_t step) {
    const auto next = known_.upper_bound({loop.index, step});
    if (next != known_.begin())
        if (const LoopRun& run = std::prev(next)->second; run.loop == loop && step < run.end)
            return run;
    const Handle<Loop> parent = timeline.program().loops[loop.index].parent;
    goToStep(timeline, parent ? passNear(timeline, around(timeline, parent, step), step).begin : 0);
    const auto isInside = [&] {
        return timeline.isAtStatement() && loopHolds(timeline.program(), loop, timeline.site());
    };
    if (!isInside())
        timeline.forward(isInside);
    return measure(timeline, loop);
}

// The last pass whose start `isPast` does not refuse.
template <class IsPast>
ShownLoop RunOutline::findPass(Timeline& timeline, const LoopRun& run, const IsPast& isPast) const {
    const std::vector<PassStart>& starts = run.starts.items;
    const auto next = std::find_if(starts.begin() + 1, starts.end(), isPast);
    PassStart found = *std::prev(next);
    uint64_t end = next == starts.end() ? run.end : next->step;
    if (run.starts.stride > 1) {
        goToStep(timeline, found.step);
        timeline.forward([&] {
            if (!timeline.isAtStatement())
                return false;
            const PassStart now{passNow(timeline, run.loop), timeline.step()};
            if (now.step < end && now.pass > found.pass) {
                if (isPast(now))
                    end = now.step;
                else
                    found = now;
            }
            return now.step >= end;
        });
    }
    const SourceLine& place = timeline.program().loops[run.loop.index].place;
    const std::string& file = timeline.program().symbols.files[place.file];
    return {run.loop.index, file, place.line, found.pass, run.passes, found.step, end};
}

ShownLoop RunOutline::passNear(Timeline& timeline, const LoopRun& run, uint64_t step) const {
    if (step >= run.end)
        return passNumbered(timeline, run, run.passes);
    return findPass(timeline, run, [step](const PassStart& start) { return start.step > step; });
}

ShownLoop RunOutline::passNumbered(Timeline& timeline, const LoopRun& run, uint64_t pass) const {
    return findPass(timeline, run, [pass](const PassStart& start) { return start.pass > pass; });
}

} // namespace reticle
