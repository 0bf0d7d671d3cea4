#include "debugger/stepping/bookmark.h"

#include <algorithm>

namespace reticle {
namespace {

// From the entry function inwards.
std::vector<Handle<InlinedCall>> callChain(const Symbols& symbols, Handle<InlinedCall> call) {
    std::vector<Handle<InlinedCall>> chain;
    for (; call; call = symbols[call].caller)
        chain.push_back(call);
    std::ranges::reverse(chain);
    return chain;
}

// The completed passes of each loop around the current stop, from the outermost inwards.
void readPasses(const Timeline& timeline, std::vector<uint64_t>& passes) {
    const Program& program = timeline.program();
    passes.clear();
    for (Handle<Loop> loop = program.blocks[timeline.site().block].loop; loop;
         loop = program.loops[loop.index].parent)
        passes.push_back(timeline.batch().passesOf(loop));
    std::ranges::reverse(passes);
}

struct Candidate {
    uint32_t index = 0;
    int line = 0;
};

// Those on the line, or on the next line that has any; of them, the one at the same position as before.
std::optional<uint32_t> nearestCandidate(std::vector<Candidate> candidates, int line, size_t ordinal) {
    if (candidates.empty())
        return std::nullopt;
    std::ranges::stable_sort(candidates, {}, &Candidate::line);
    const auto next = std::ranges::lower_bound(candidates, line, {}, &Candidate::line);
    const int nearest = next == candidates.end() ? candidates.back().line : next->line;
    std::erase_if(candidates, [&](Candidate other) { return other.line != nearest; });
    return candidates[std::min(ordinal, candidates.size() - 1)].index;
}

std::vector<Candidate> callsOf(const Symbols& symbols, Handle<InlinedCall> caller,
                               const std::string& function) {
    std::vector<Candidate> found;
    for (uint32_t index = 0; index < symbols.calls.size(); ++index)
        if (const InlinedCall& call = symbols.calls[index];
            call.caller == caller && call.function == function)
            found.push_back({index, call.site.line});
    return found;
}

std::vector<Candidate> stopsOf(const Symbols& symbols, Handle<InlinedCall> call, bool afterCalls) {
    std::vector<Candidate> found;
    for (uint32_t index = 0; index < symbols.stops.size(); ++index)
        if (const StopSite& site = symbols.stops[index]; site.call == call && !site.isWithinStatement &&
                                                         static_cast<bool>(site.returnedFrom) == afterCalls)
            found.push_back({index, site.place.line});
    return found;
}

size_t ordinalOnLine(const std::vector<Candidate>& candidates, Candidate own) {
    return std::ranges::count_if(
        candidates, [&](Candidate other) { return other.line == own.line && other.index < own.index; });
}

struct Counterpart {
    std::optional<uint32_t> site;
    bool isSamePlace = false;
};

Counterpart counterpartOf(const Timeline& old, const LineMap& lines, const Symbols& after) {
    const Symbols& before = old.program().symbols;
    const auto moved = [&](SourceLine place) { return lines(before.files[place.file], place.line); };
    const StopSite& site = before.stops[old.now().sourceSite.index];
    Handle<InlinedCall> call;
    for (const Handle<InlinedCall> link : callChain(before, site.call)) {
        const InlinedCall& was = before[link];
        const size_t ordinal =
            ordinalOnLine(callsOf(before, was.caller, was.function), {link.index, was.site.line});
        const std::optional<uint32_t> now =
            nearestCandidate(callsOf(after, call, was.function), moved(was.site), ordinal);
        if (!now)
            return {nearestCandidate(stopsOf(after, call, false), moved(was.site), 0)};
        call = {*now};
    }
    const bool afterCall = static_cast<bool>(site.returnedFrom);
    const size_t ordinal =
        ordinalOnLine(stopsOf(before, site.call, afterCall), {old.now().sourceSite.index, site.place.line});
    const std::optional<uint32_t> now =
        nearestCandidate(stopsOf(after, call, afterCall), moved(site.place), ordinal);
    return {now, now && after.stops[*now].place.line == moved(site.place)};
}

} // namespace

std::string followEdit(const Timeline& old, const LineMap& lines, Timeline& timeline) {
    if (old.now().phase != Moment::Phase::Running) {
        timeline.forward([] { return false; });
        return {};
    }
    const Counterpart target = counterpartOf(old, lines, timeline.program().symbols);
    if (old.now().number == 1 || !target.site || timeline.now().phase != Moment::Phase::Running)
        return {};

    // A run visits stops in the order of (passes, place), so the search can end once it is past the target.
    std::vector<uint64_t> wanted;
    std::vector<uint64_t> passes;
    readPasses(old, wanted);
    std::optional<uint64_t> atSite;
    uint64_t beforeSite = timeline.now().number;
    bool isExact = false;
    const auto look = [&] {
        const uint32_t site = timeline.now().site.index;
        if (site > *target.site)
            return !timeline.program().blocks[timeline.site().block].loop;
        readPasses(timeline, passes);
        if (site < *target.site) {
            beforeSite = timeline.isAtStatement() && passes <= wanted ? timeline.now().number : beforeSite;
            return false;
        }
        isExact = passes == wanted;
        if (passes <= wanted || !atSite)
            atSite = timeline.now().number;
        return passes >= wanted;
    };
    if (!look())
        timeline.forward(look);
    if (timeline.now().phase == Moment::Phase::AtLimit && !atSite)
        return {};
    timeline.seekMoment(atSite.value_or(beforeSite));
    if (!atSite)
        return "the invocation no longer reaches the line where it stood; this is the last stop before it";
    if (!target.isSamePlace)
        return "the statement where it stood is gone; this is the nearest";
    return isExact ? "" : "the loop no longer makes the pass in which it stood; this is the nearest";
}

} // namespace reticle
