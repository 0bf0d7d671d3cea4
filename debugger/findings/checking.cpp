// Checks the frame, and turns its faults into findings.
#include "debugger/checks/frame_checker.h"
#include "debugger/findings/ignoring.h"
#include "debugger/findings/seen_target.h"
#include "debugger/findings/stop_finder.h"
#include "debugger/session/state.h"
#include "frame/shader_work.h"

#include <algorithm>

namespace reticle {
namespace {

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
