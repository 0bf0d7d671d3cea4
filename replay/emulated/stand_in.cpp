#include "replay/emulated/stand_in.h"

#include "frame/access.h"

namespace reticle::emulated {
namespace {

// It loads what is there and resolves nothing, since the emulator begins and ends the real pass.
BeginPass resumed(BeginPass pass) {
    for (Attachment& color : pass.colors)
        color = {.view = color.view};
    pass.depthStencil = {.view = pass.depthStencil.view};
    pass.stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
    return pass;
}

// The resources keep their ids, and are empty.
Frame frameOfCommand(const Frame& frame, size_t command) {
    Frame alone{.resources = frame.resources, .commands = {frame.commands[command]}, .device = frame.device};
    for (Resource& resource : alone.resources)
        resource.contents = {};
    Action& action = alone.commands.front().action;
    PipelineId& id = std::holds_alternative<Draw>(action) ? std::get<Draw>(action).pipeline
                                                          : std::get<Dispatch>(action).pipeline;
    Pipeline pipeline = frame[id];
    for (PipelineStage& stage : pipeline.stages)
        stage.shader = alone.add(frame[stage.shader]);
    id = alone.add(std::move(pipeline));
    if (const std::optional<size_t> begin = enclosingPass(frame, command)) {
        alone.commands.insert(alone.commands.begin(),
                              {resumed(std::get<BeginPass>(frame.commands[*begin].action))});
        alone.commands.push_back({EndPass{}});
    }
    return alone;
}

} // namespace

bool isRefusal(const Error& error) {
    return error.code() == "unsupported" || error.code() == "too-large";
}

void runElsewhere(Machine& machine, size_t command, const Error& refusal) {
    Frame alone = frameOfCommand(machine.frame, command);
    ReplayRequest request;
    for (const Access& access : accessesOf(machine.frame, command)) {
        alone.resources[access.resource.index].contents = machine.memory->take(access.resource);
        if (access.writes && std::ranges::count(request.wanted, access.resource) == 0)
            request.wanted.push_back(access.resource);
    }
    Progress progress(&machine.progress);
    try {
        const ReplayResult result = machine.standIn->run(alone, request, progress);
        for (const auto& [id, contents] : result.contents)
            machine.memory->replace(id, contents);
        machine.skipped.push_back({command, refusal.what(), result.device});
    } catch (const Error& error) {
        if (error.code() != "no-gpu" && error.code() != "no-such-device" && !isRefusal(error))
            throw;
        if (refusal.diagnostics().empty())
            fail("unsupported", "{}; and {}", refusal.what(), error.what());
        std::vector<Diagnostic> reasons = refusal.diagnostics();
        reasons.back().message += fmt::format("; and {}", error.what());
        throw Error("unsupported", std::move(reasons));
    }
}

} // namespace reticle::emulated
