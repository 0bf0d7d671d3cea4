// Profiling the frame, or a part of it.
#include "debugger/profile/edit_times.h"
#include "debugger/profile/profiler.h"
#include "debugger/session/state.h"

namespace reticle {
namespace {

// A frame that no GPU here can run still gets its counts.
void measureOnGpu(Replayer& replayer, const Frame& frame, const ReplayRequest& request, Profiler& profiler,
                  ProfileReport& report) {
    try {
        ReplayResult measured = replayer.runOnly(Backend::Gpu, frame, request);
        profiler.addMeasures(measured.measures);
        report = {.device = measured.device, .runs = request.repeat, .notices = std::move(measured.notices)};
    } catch (const Error& error) {
        if (error.code() != "no-gpu" && error.code() != "unsupported")
            throw;
        report.notices.push_back(fmt::format("no time was measured: {}", error.what()));
    }
}

ProfileReport passTimesOf(Replayer& replayer, const Frame& frame, uint32_t runs) {
    const FrameTree tree(frame);
    Profiler profiler(frame, tree, tree.nodes().front());
    ProfileReport report;
    try {
        measureOnGpu(replayer, frame, {.repeat = runs, .measuring = Measuring::Passes}, profiler, report);
    } catch (const Error& error) {
        // Either side of an edit may have an endless loop, and then has no time.
        if (error.code() == "cancelled")
            throw;
    }
    profiler.finish(report);
    return report;
}

} // namespace

void Session::State::noteEdit(const Frame& before, const Frame& after) {
    if (runsOtherShaders(before, after, 0, after.commands.size()) &&
        (!beforeEdit || std::exchange(isEditTimed, false)))
        beforeEdit = before;
}

void Session::State::offerProfileToTree() {
    tree->setProfileSource([this, kept = std::optional<ProfileReport>()]() mutable -> const ProfileReport& {
        if (!kept)
            kept = profileOf(tree->nodes().front(),
                             options.backend == Backend::Gpu ? ProfileRequest() : ProfileRequest{.runs = 0});
        return *kept;
    });
}

ProfileReport Session::State::profileOf(const TreeNode& scope, const ProfileRequest& request) {
    const Frame shown = request.counts ? frameWithSources(scope.begin, scope.end) : frame();
    Profiler profiler(shown, *tree, scope);
    ProfileReport report;
    if (request.runs != 0)
        measureOnGpu(replayer, frame(),
                     {.commandCount = scope.end, .repeat = request.runs, .measuring = Measuring::Everything},
                     profiler, report);
    if (request.counts) {
        Frame part = replayer.excerpt(request.runs != 0 ? options.backend : Backend::Emulator, frame(),
                                      scope.begin, scope.end);
        part.shaders = shown.shaders;
        part.pipelines = shown.pipelines;
        FrameCounter counter(part, scope.begin,
                             {std::bind_front(&Profiler::addTally, &profiler),
                              std::bind_front(&Profiler::addPixels, &profiler)});
        const ReplayResult counted = replayer.runWatched(part, counter, {.commandCount = scope.end});
        counter.endPass();
        if (!counted.skipped.empty())
            report.notices.push_back(fmt::format(
                "{} and any like it have no counts, and no share of the cost: {}",
                tree->nodeOf(counted.skipped.front().command).row.path, counted.skipped.front().reason));
    }
    profiler.finish(report);
    return report;
}

ProfileReport Session::profile(const ProfileRequest& request) {
    State& state = *state_;
    const Frame& frame = state.frame();
    const TreeNode& scope = *state.spot(request.path).node;
    const bool isEdited = state.beforeEdit && request.runs != 0 &&
                          runsOtherShaders(*state.beforeEdit, frame, scope.begin, scope.end);
    if (request.onlyEdited && (!isEdited || state.isEditTimed))
        return {};
    ProfileReport report = request.onlyEdited ? passTimesOf(state.replayer, frame, request.runs)
                                              : state.profileOf(scope, request);
    if (isEdited && !report.device.empty())
        addTimesBefore(report, passTimesOf(state.replayer, *state.beforeEdit, request.runs),
                       *state.beforeEdit, frame, *state.tree);
    state.isEditTimed = state.beforeEdit.has_value();
    return report;
}

} // namespace reticle
