// Checking the frame, and finding the stop that each fault is to be shown at.
#include "debugger/checks/frame_checker.h"
#include "debugger/findings/ignoring.h"
#include "debugger/resources/rendering.h"
#include "debugger/session/state.h"
#include "frame/shader_work.h"

#include <algorithm>

namespace reticle {
namespace {

// A draw's pixels count as its first attachment is seen.
class SeenTarget {
public:
    SeenTarget(const Frame& frame, size_t command) {
        if (!std::holds_alternative<Draw>(frame.commands[command].action))
            return;
        const std::vector<Access> accesses = accessesOf(frame, command);
        if (accesses.empty() || !accesses.front().isAttachment)
            return;
        image_ = &frame[accesses.front().resource];
        const LevelLayout level = levelLayout(*image_->image, accesses.front().view->baseLevel);
        size_ = {level.width, level.height};
    }

    uint32_t row(uint32_t y) const { return image_ != nullptr ? flippedRow(*image_, size_[1], y) : y; }

    void mark(const std::vector<std::array<uint32_t, 2>>& pixels, Finding& finding) const {
        if (pixels.empty())
            return;
        finding.size = size_;
        finding.pixels.resize(size_t{size_[0]} * size_[1]);
        for (const auto& [x, y] : pixels)
            if (x < size_[0] && y < size_[1])
                finding.pixels[size_t{row(y)} * size_[0] + x] = true;
    }

private:
    const Resource* image_ = nullptr;
    std::array<uint32_t, 2> size_{};
};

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

class StopFinder {
public:
    // `shown` has the sources that were checked.
    StopFinder(const Frame& frame, const Frame& shown, const FrameTree& tree, Replayer& replayer,
               Backend backend, uint64_t maxSteps, Progress& progress)
        : frame_(frame), shown_(shown), tree_(tree), replayer_(replayer), backend_(backend),
          maxSteps_(maxSteps), progress_(progress) {}

    Finding::Place placeOf(const RunMoment& moment, size_t command, Finding::Kind kind) {
        Finding::Place place{moment.file, moment.line,
                             stepOfRun(moment, tree_.nodeOf(command).row.path, SeenTarget(frame_, command))};
        const std::map<ResourceId, Blob> inputs = replayer_.inputsOf(backend_, frame_, command);
        try {
            Timeline timeline(replayer_.emulator().launch(
                                  shown_, command, inputs,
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

private:
    Pick pickOf(const LaneIdentity& who, size_t command, const std::map<ResourceId, Blob>& inputs,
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
                replayer_.emulator().fragmentsAt(shown_, command, inputs, first, second, progress_, third),
                who);
        } catch (const Error& error) {
            // A pick then takes the fragment that never ends.
            if (error.code() != "step-limit")
                throw;
        }
        return PixelPick{first, second, step.fragment, third};
    }

    const Frame& frame_;
    const Frame& shown_;
    const FrameTree& tree_;
    Replayer& replayer_;
    Backend backend_;
    uint64_t maxSteps_;
    Progress& progress_;
};

// Stepping may have shown that it lies on the line of an earlier one.
void addFinding(std::vector<Finding>& findings, Finding finding) {
    const auto same = std::ranges::find_if(findings, [&](const Finding& other) {
        return other.kind == finding.kind && other.place.line == finding.place.line &&
               other.place.line != 0 && other.place.file == finding.place.file;
    });
    if (same == findings.end())
        findings.push_back(std::move(finding));
    else
        same->count = std::max(same->count, finding.count);
}

size_t shaderCommandsIn(const Frame& frame, size_t begin, size_t end) {
    return std::count_if(frame.commands.begin() + begin, frame.commands.begin() + end,
                         [](const Command& command) { return shaderWorkOf(command.action).has_value(); });
}

} // namespace

CheckReport Session::check(const CheckRequest& request) {
    State& state = *state_;
    const IgnoredFindings ignored(request.ignored);
    const Frame& frame = state.frame();
    const TreeNode& scope = *state.spot(request.path.empty() ? "/" : request.path).node;
    const auto pathOf = [&](size_t command) { return state.tree->nodeOf(command).row.path; };
    if (scope.begin == scope.end && scope.parent != nullptr)
        fail("bad-arguments", "{} has no commands to check", scope.row.path);

    const Frame shown = state.frameWithSources(scope.begin, scope.end);
    Frame part = state.replayer.excerpt(state.options.backend, frame, scope.begin, scope.end);
    part.shaders = shown.shaders;
    part.pipelines = shown.pipelines;
    ReplayResult run;
    const FrameFaults found = checkFrame(part, scope.begin, request, [&](FrameWatcher& watcher) {
        run = state.replayer.runWatched(part, watcher, {.commandCount = scope.end});
    });

    CheckReport report{.notices = state.replayer.takeNotices(), .invocations = found.invocations};
    for (const SkippedCommand& skipped : run.skipped)
        if (skipped.command >= scope.begin)
            report.skipped.push_back(fmt::format("{}: {}", pathOf(skipped.command), skipped.reason));
    for (const std::string& omitted : frame.capture ? frame.capture->unsupported : std::vector<std::string>())
        report.notices.push_back(
            "the capture lacks something, so the findings may differ from the program's: " + omitted);
    if (const std::optional<size_t> last = found.commandAtLimit) {
        const size_t later = shaderCommandsIn(frame, *last + 1, scope.end);
        report.skipped.push_back(fmt::format("{}{}: the step limit ended the run", pathOf(*last),
                                             later == 0 ? "" : fmt::format(" and {} after it", later)));
    }

    // A finding is looked for with the inputs that it was found with.
    const bool isAllEmulated = shaderCommandsIn(frame, 0, scope.begin) == 0;
    const Backend backend = isAllEmulated ? Backend::Emulator : state.options.backend;
    StopFinder stops(frame, shown, *state.tree, state.replayer, backend,
                     state.options.maxSteps.value_or(defaultMaxSteps), state.progress);
    state.replayer.forget();
    for (const FrameFault& fault : found.faults) {
        if (ignored.covers(fault.kind, fault.place.file, fault.place.line) ||
            (fault.other && ignored.covers(fault.kind, fault.other->file, fault.other->line)))
            continue;
        Finding finding{.kind = fault.kind,
                        .path = pathOf(fault.command),
                        .place = stops.placeOf(fault.place, fault.command, fault.kind),
                        .count = fault.count,
                        .message = fault.message};
        if (ignored.covers(fault.kind, finding.place.file, finding.place.line))
            continue;
        if (fault.other)
            finding.other = stops.placeOf(*fault.other, fault.command, fault.kind);
        SeenTarget(frame, fault.command).mark(fault.pixels, finding);
        report.needsEmulator |=
            backend == Backend::Emulator && shaderCommandsIn(frame, 0, fault.command) != 0;
        addFinding(report.findings, std::move(finding));
    }
    state.replayer.forget();
    return report;
}

} // namespace reticle
