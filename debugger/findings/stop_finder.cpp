#include "debugger/findings/stop_finder.h"

#include "debugger/findings/seen_target.h"

#include <algorithm>

namespace reticle {
namespace {

InvocationStep stepOfRun(const RunMoment& moment, const std::string& path, const SeenTarget& target) {
    const auto [first, second, third] = moment.invocation.id;
    InvocationStep step{.path = path, .id = {first, second, third}, .step = moment.step};
    switch (moment.invocation.stage) {
    case VK_SHADER_STAGE_FRAGMENT_BIT: step.id[1] = target.row(second); break;
    case VK_SHADER_STAGE_COMPUTE_BIT: step.kind = InvocationStep::Kind::Thread; break;
    case VK_SHADER_STAGE_VERTEX_BIT: step.kind = InvocationStep::Kind::Vertex; break;
    default: step.kind = InvocationStep::Kind::Invocation; step.stage = stageName(moment.invocation.stage);
    }
    return step;
}

// Absent where the pixel has no other.
std::optional<uint32_t> numberOfFragment(const std::vector<PixelFragment>& fragments,
                                         const LaneIdentity& who) {
    std::optional<uint32_t> found;
    for (uint32_t index = 0; fragments.size() > 1 && index < fragments.size(); ++index)
        if (fragments[index].fingerprint == who.primitive &&
            (!found || (fragments[index].coverage >> who.sample & 1) != 0))
            found = index;
    return found;
}

// To the start of the statement, from the last one that began before the fault. An endless loop is shown in
// its first pass, since its last takes long to reach.
void goToStatement(Timeline& timeline, const RunMoment& moment, bool isEndless) {
    const Symbols& symbols = timeline.program().symbols;
    const auto isOnLine = [&] {
        return timeline.isAtStatement() && timeline.site().place.line == moment.line &&
               symbols.files[timeline.site().place.file] == moment.file;
    };
    const auto isOfOwnCall = [&] {
        size_t depth = 0;
        for (Handle<InlinedCall> call = timeline.site().call; call && symbols[call].caller;
             call = symbols[call].caller)
            ++depth;
        return timeline.isAtStatement() && depth <= moment.depth;
    };
    if (isEndless) {
        if (!isOnLine() && !timeline.forward(isOnLine))
            timeline.seekStep(0);
        return;
    }
    timeline.seekStep(moment.step);
    if (!isOfOwnCall())
        timeline.backward(isOfOwnCall);
}

// Stepped without the other workgroups, an invocation may draw another number from an atomic, and go another
// way. Then its stop is the line's first if it gets there at all, and the line stays as it was found.
bool wentAnotherWay(Timeline& timeline, const RunMoment& moment, bool isOfRace) {
    const Program& program = timeline.program();
    const auto isOnLine = [&](const StopSite& site) {
        return site.place.line == moment.line && program.symbols.files[site.place.file] == moment.file;
    };
    const auto isAtLine = [&] { return timeline.isAtStatement() && isOnLine(timeline.site()); };
    const auto isAtomic = [](const Op& op) { return op.operation.opcode == Opcode::Atomic; };
    if (isOnLine(timeline.site()) || std::ranges::none_of(program.symbols.stops, isOnLine) ||
        !(isOfRace || std::ranges::any_of(program.ops, isAtomic)))
        return false;
    const uint64_t nearest = timeline.step();
    timeline.seekStep(0);
    if (!isAtLine() && !timeline.forward(isAtLine))
        timeline.seekStep(nearest);
    return true;
}

} // namespace

Finding::Place StopFinder::placeOf(const RunMoment& moment, size_t command, Finding::Kind kind) {
    Finding::Place place{moment.file, moment.line,
                         stepOfRun(moment, tree_.nodeOf(command).row.path, SeenTarget(frame_, command))};
    const std::map<ResourceId, Blob> inputs = replayer_.inputsOf(backend_, frame_, command);
    try {
        Timeline timeline(
            replayer_.emulator().launch(shown_, command, inputs,
                                        pickOf(moment.invocation, command, inputs, *place.moment), progress_),
            maxSteps_, progress_);
        if (!timeline.now().site)
            return place;
        goToStatement(timeline, moment, kind == Finding::Kind::StepLimit);
        const bool keepsLine = wentAnotherWay(timeline, moment, kind == Finding::Kind::Race);
        place.moment->step = timeline.step();
        if (place.line != 0 && !keepsLine) {
            place.file = timeline.program().symbols.files[timeline.site().place.file];
            place.line = timeline.site().place.line;
        }
    } catch (const Error& error) {
        // What the checker saw stands, even if the invocation cannot be stepped.
        if (error.code() == "cancelled")
            throw;
    }
    return place;
}

Pick StopFinder::pickOf(const LaneIdentity& who, size_t command, const std::map<ResourceId, Blob>& inputs,
                        InvocationStep& step) {
    const auto [first, second, third] = who.id;
    switch (step.kind) {
    case InvocationStep::Kind::Thread: return ThreadPick{who.id};
    case InvocationStep::Kind::Vertex: return VertexPick{first, second};
    case InvocationStep::Kind::Invocation: return InvocationPick{who.stage, first, second, third};
    case InvocationStep::Kind::Pixel: break;
    }
    try {
        step.fragment = numberOfFragment(
            replayer_.emulator().fragmentsAt(shown_, command, inputs, first, second, progress_, third), who);
    } catch (const Error& error) {
        // A pick then takes the fragment that never ends.
        if (error.code() != "step-limit")
            throw;
    }
    return PixelPick{first, second, step.fragment, third};
}

} // namespace reticle
