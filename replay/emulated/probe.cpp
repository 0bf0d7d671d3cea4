#include "replay/emulated/probe.h"

#include "frame/access.h"
#include "replay/emulated/commands.h"
#include "replay/emulated/dispatch.h"
#include "replay/emulated/transfer/copy.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

constexpr uint32_t probesPerPipeline = 2;
constexpr size_t probesPerFrame = 32;

// Of the commands before a probe only WriteBuffer runs, so whatever the others write would be wrong.
std::vector<size_t> commandsWorthProbing(const Frame& frame) {
    std::vector<bool> written(frame.resources.size());
    std::map<PipelineId, uint32_t> probes;
    std::vector<size_t> commands;
    for (size_t command = 0; command < frame.commands.size(); ++command) {
        if (std::holds_alternative<WriteBuffer>(frame.commands[command].action))
            continue;
        const std::vector<Access> accesses = accessesOf(frame, command);
        const auto isStale = [&](const Access& access) {
            return access.reads && !access.isAttachment && written.at(access.resource.index);
        };
        const std::optional<ShaderWork> work = shaderWorkOf(frame.commands[command].action);
        if (work && std::ranges::none_of(accesses, isStale) && ++probes[work->pipeline] <= probesPerPipeline)
            commands.push_back(command);
        for (const Access& access : accesses)
            if (access.writes)
                written.at(access.resource.index) = true;
    }
    return commands;
}

uint64_t probeCommand(Machine& machine, size_t command) {
    try {
        if (const auto* dispatch = std::get_if<Dispatch>(&machine.frame.commands[command].action))
            return probeDispatch(machine, *dispatch);
        return probeDraw(machine, drawAt(machine.frame, command));
    } catch (const Error& error) {
        // A driver may well run what the emulator cannot.
        if (error.code() == "step-limit" || error.code() == "cancelled")
            throw;
        return 0;
    }
}

} // namespace

uint64_t probeFrame(Machine& machine) {
    const std::vector<size_t> commands = commandsWorthProbing(machine.frame);
    const size_t count = std::min(commands.size(), probesPerFrame);
    uint64_t passes = 0;
    size_t next = 0;
    for (size_t probe = 0; probe < count; ++probe) {
        const size_t command = commands[probe * commands.size() / count];
        for (; next < command; ++next)
            if (const auto* write = std::get_if<WriteBuffer>(&machine.frame.commands[next].action))
                writeBuffer(*machine.memory, *write);
        passes = std::max(passes, probeCommand(machine, command));
    }
    return passes;
}

} // namespace reticle::emulated
