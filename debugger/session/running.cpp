// Running the whole frame.
#include "debugger/captured/presented.h"
#include "debugger/leeway/leeway_finder.h"
#include "debugger/resources/difference.h"
#include "debugger/resources/outputs.h"
#include "debugger/resources/rendering.h"
#include "debugger/resources/written_layouts.h"
#include "debugger/session/state.h"

#include <algorithm>

namespace reticle {
namespace {

std::optional<std::string> firstFalseExpectation(const LoadedSource& source, Replayer& replayer,
                                                 Backend backend) {
    const std::vector<Expectation>& expectations = source.expectations;
    if (expectations.empty())
        replayer.runOnly(backend, source.frame, {});
    std::map<size_t, ReplayRequest> requests;
    for (const Expectation& expectation : expectations)
        for (const ResourceId id : expectation.resources)
            if (std::vector<ResourceId>& wanted = requests[expectation.commandsRun].wanted;
                std::ranges::count(wanted, id) == 0)
                wanted.push_back(id);

    std::optional<size_t> commandsRun;
    ReplayResult result;
    for (const Expectation& expectation : expectations) {
        if (std::exchange(commandsRun, expectation.commandsRun) != expectation.commandsRun)
            result = replayer.runOnly(backend, source.frame, {commandsRun, requests[*commandsRun].wanted});
        if (const std::optional<std::string> fault = expectation.check(result.contents))
            return toString(Diagnostic{expectation.file, expectation.line, *fault});
    }
    return std::nullopt;
}

// Labels may repeat, but the names in the tree do not.
ResourceId resourceToRender(const Frame& frame, const std::string& name) {
    if (!findResource(frame, name)) {
        const FrameTree tree(frame);
        for (uint32_t index = 0; index < frame.resources.size(); ++index)
            if (const TreeRow row = tree.resourceSpot({index}).row; row.name == name || row.path == name)
                return {index};
    }
    return resourceNamed(frame, name);
}

// A buffer that only brings results to the host has no types, so its floats and texels would count as
// integers. They are compared where they were made.
std::vector<ResourceId> comparedResults(const Frame& frame, EmulatedReplay& emulator) {
    std::vector<ResourceId> results = allResults(frame, emulator);
    const ResourceId last = results.front();
    if (results.size() > 1 && !frame[last].image && frame[last].deviceAddress == 0) {
        for (size_t command = 0; command < frame.commands.size(); ++command)
            if (shaderWorkOf(frame.commands[command].action) &&
                std::ranges::count(accessesOf(frame, command), last, &Access::resource) != 0)
                return results;
        results.erase(results.begin());
    }
    return results;
}

} // namespace

Rendering Session::render(const RenderRequest& request) {
    const Frame& frame = state_->frame();
    EmulatedReplay& emulator = state_->replayer.emulator();
    const ResourceId id =
        request.resource.empty() ? finalResult(frame, emulator) : resourceToRender(frame, request.resource);
    std::vector<ResourceId> wanted{id};
    for (const auto& [name, resource] : source().feedback)
        if (std::ranges::count(wanted, resource) == 0)
            wanted.push_back(resource);
    ReplayResult result =
        state_->replayer.run(request.backend, frame, {.wanted = wanted, .repeat = request.repeat});
    state_->left.emplace();
    for (const auto& [name, resource] : source().feedback)
        state_->left->emplace(name, result.contents.at(resource));
    Rendering rendering = renderingOf(frame[id], result.contents.at(id),
                                      frame[id].image ? std::nullopt : layoutOf(frame, id, {}, emulator));
    rendering.device = std::move(result.device);
    rendering.milliseconds = result.milliseconds;
    rendering.notices = caveatsOf(frame, id, rendering);
    rendering.notices.insert(rendering.notices.end(), result.notices.begin(), result.notices.end());
    return rendering;
}

Comparison Session::compare(double tolerance) {
    const Frame& frame = state_->frame();
    Replayer& replayer = state_->replayer;
    const ReplayRequest request{.wanted = comparedResults(frame, replayer.emulator())};
    // The emulator goes first, since it names an endless loop sooner.
    const ReplayResult emulated = replayer.runOnly(Backend::Emulator, frame, request);
    const ReplayResult onGpu = replayer.runOnly(Backend::Gpu, frame, request);

    DifferenceCounter counter(tolerance);
    for (const ResourceId id : request.wanted) {
        const Blob& fromGpu = onGpu.contents.at(id);
        const Blob& fromEmulator = emulated.contents.at(id);
        if (frame[id].image) {
            counter.addImage(frame[id], fromGpu, fromEmulator);
            continue;
        }
        const std::vector<BufferLayout> written = writtenLayouts(frame, id, replayer.emulator());
        for (const BufferLayout& layout : written)
            counter.addBuffer(frame[id], layout, fromGpu, fromEmulator);
        if (written.empty())
            counter.addBuffer(frame[id], layoutOf(frame, id, {}, replayer.emulator()), fromGpu, fromEmulator);
    }
    Comparison comparison = counter.result();
    comparison.device = onGpu.device;
    comparison.notices = onGpu.notices;
    comparison.notices.insert(comparison.notices.end(), emulated.notices.begin(), emulated.notices.end());
    if (comparison.different == 0)
        return comparison;
    LeewayFinder leeway;
    replayer.runWatched(frame, leeway);
    for (std::string& explanation : leeway.explanations())
        comparison.notices.push_back(std::move(explanation));
    comparison.notices.emplace_back(
        "a GPU may legitimately differ where rounding tips a branch, in sin and cos of large "
        "arguments (as in hash functions), in texture filtering, and in undefined results");
    return comparison;
}

TestOutcome Session::test(Backend backend) {
    try {
        const std::optional<std::string> fault = firstFalseExpectation(source(), state_->replayer, backend);
        return fault ? TestOutcome{TestOutcome::Status::Fail, *fault} : TestOutcome{};
    } catch (const Error& error) {
        if (error.code() == "cancelled")
            throw;
        return {error.code() == "unsupported" ? TestOutcome::Status::Unsupported : TestOutcome::Status::Error,
                error.what()};
    }
}

} // namespace reticle
