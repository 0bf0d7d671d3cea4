// Running the whole frame.
#include "debugger/captured/presented.h"
#include "debugger/resources/outputs.h"
#include "debugger/resources/rendering.h"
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
