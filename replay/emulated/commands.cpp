#include "replay/emulated/commands.h"

#include "base/overloaded.h"
#include "frame/access.h"
#include "frame/validate/footprint.h"
#include "replay/emulated/dispatch.h"
#include "replay/emulated/draw/input_counts.h"
#include "replay/emulated/stand_in.h"
#include "replay/emulated/transfer/blit.h"
#include "replay/emulated/transfer/clear.h"
#include "replay/emulated/transfer/copy.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

const BeginPass& passAround(const Frame& frame, size_t command) {
    return std::get<BeginPass>(frame.commands[enclosingPass(frame, command).value()].action);
}

template <class Kind>
concept StructureOnly = std::is_same_v<Kind, Submit> || std::is_same_v<Kind, BeginCommandBuffer> ||
    std::is_same_v<Kind, BeginGroup> || std::is_same_v<Kind, EndGroup> || std::is_same_v<Kind, Barrier> ||
    std::is_same_v<Kind, Present>;

void runInEmulator(Machine& machine, size_t command) {
    const Frame& frame = machine.frame;
    ResourceMemory& memory = *machine.memory;
    const Overloaded run{
        [&](const BeginPass&) { beginPass(memory, passAround(frame, command)); },
        [&](const EndPass&) { endPass(memory, passAround(frame, command)); },
        [&](const Draw&) { runDraw(machine, drawAt(frame, command)); },
        [&](const Dispatch& dispatch) { runDispatch(machine, dispatch); },
        [&](const ClearAttachment& clear) { clearAttachment(memory, passAround(frame, command), clear); },
        [&](const ClearImage& clear) { clearImage(memory, clear); },
        [&](const FillBuffer& fill) { fillBuffer(memory, fill); },
        [&](const WriteBuffer& write) { writeBuffer(memory, write); },
        [&](const CopyBuffer& copy) { copyBuffer(memory, copy); },
        [&](const CopyImage& copy) { copyImage(memory, copy); },
        [&](const CopyBufferImage& copy) { copyBufferImage(memory, copy, frame[copy.to].image.has_value()); },
        [&](const ResolveImage& resolve) { resolveImage(memory, resolve); },
        [&](const BlitImage& blit) { blitImage(memory, blit); },
        [](const StructureOnly auto&) {},
    };
    std::visit(run, frame.commands[command].action);
}

// A draw or a dispatch is refused before it has changed anything, so another back end can start it afresh.
void runCommand(Machine& machine, size_t command) {
    try {
        runInEmulator(machine, command);
    } catch (const Error& refusal) {
        if (machine.standIn == nullptr || !isRefusal(refusal) ||
            !shaderWorkOf(machine.frame.commands[command].action))
            throw;
        runElsewhere(machine, command, refusal);
    }
}

void lowerStages(Machine& machine, const ShaderWork& work) {
    const Pipeline& pipeline = machine.frame[work.pipeline];
    try {
        for (const PipelineStage& stage : pipeline.stages)
            machine.programs.get(machine.frame, pipeline, stage, work.inputs, Purpose::Running);
    } catch (const Error& refusal) {
        if (machine.standIn == nullptr || !isRefusal(refusal))
            throw;
    }
}

} // namespace

DrawInPass drawAt(const Frame& frame, size_t command) {
    const Draw* draw =
        command < frame.commands.size() ? std::get_if<Draw>(&frame.commands[command].action) : nullptr;
    if (draw == nullptr)
        fail("no-such-invocation", "only a draw has pixels and vertices, and this command is not one");
    return {passAround(frame, command), *draw};
}

void prepareCommands(Machine& machine, size_t count) {
    const Frame& frame = machine.frame;
    requireRoomToReplay(frame, count, machine.progress);
    ListedArrays listed;
    for (size_t command = 0; command < count; ++command) {
        machine.progress.throwIfCancelled();
        if (const std::optional<ShaderWork> work = shaderWorkOf(frame.commands[command].action))
            lowerStages(machine, *work);
        for (const Access& access : newAccessesOf(frame, command, listed))
            frame[access.resource].contents.bytes();
    }
}

void runCommands(Machine& machine, size_t count) {
    FrameWatcher* const watcher = machine.programs.watcher();
    const FrameWatcher::Contents contents = [&](ResourceId id) { return machine.memory->bytes(id); };
    // Draws and dispatches take nearly all the time.
    const auto runsShaders = [](const Command& each) { return shaderWorkOf(each.action).has_value(); };
    const auto shares = std::ranges::count_if(std::span(machine.frame.commands).first(count), runsShaders);
    machine.progressStart = machine.progressShare = 0;
    for (size_t command = 0; command < count; ++command) {
        machine.progress.throwIfCancelled();
        machine.progressStart += machine.progressShare;
        machine.progressShare =
            runsShaders(machine.frame.commands[command]) ? 1 / static_cast<float>(shares) : 0;
        machine.progress.report(machine.progressStart);
        if (watcher != nullptr)
            watcher->commandStarts(command, contents);
        if (machine.printLog != nullptr)
            machine.printLog->beginCommand();
        if (const auto* draw = std::get_if<Draw>(&machine.frame.commands[command].action); draw && watcher)
            watcher->drawStarts(countInput(machine, *draw));
        runCommand(machine, command);
        if (watcher != nullptr)
            watcher->commandEnded(command, contents);
    }
    machine.progress.report(1);
}

} // namespace reticle::emulated
