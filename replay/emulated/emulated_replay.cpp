#include "replay/emulated/emulated_replay.h"

#include "frame/validate/validate.h"
#include "replay/emulated/commands.h"
#include "replay/emulated/dispatch.h"
#include "replay/emulated/inspect/generated_mesh.h"
#include "replay/emulated/inspect/invocation_launch.h"
#include "replay/emulated/inspect/pixel_history.h"
#include "replay/emulated/inspect/vertex_inspection.h"
#include "replay/emulated/probe.h"

#include <chrono>

namespace reticle {

using namespace emulated;

struct EmulatedReplay::State {
    explicit State(EmulatorOptions given)
        : options(std::move(given)), programs(options), threads(options.threads) {}

    Machine machineFor(const Frame& frame, const std::map<ResourceId, Blob>& before, Progress& progress) {
        validateFrame(frame);
        programs.forgetOtherShaders(frame);
        return {frame,   std::make_shared<ResourceMemory>(frame, before), programs, threads, options.maxSteps,
                progress};
    }

    EmulatorOptions options;
    ProgramCache programs;
    ThreadTeam threads;
};

EmulatedReplay::EmulatedReplay(EmulatorOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}

EmulatedReplay::~EmulatedReplay() = default;

ReplayResult EmulatedReplay::run(const Frame& frame, const ReplayRequest& request, Progress& progress) {
    return run(frame, request, nullptr, progress);
}

ReplayResult EmulatedReplay::run(const Frame& frame, const ReplayRequest& request, Replay* standIn,
                                 Progress& progress) {
    const size_t count = std::min(request.commandCount.value_or(SIZE_MAX), frame.commands.size());
    Machine machine = state_->machineFor(frame, {}, progress);
    machine.standIn = standIn;
    prepareCommands(machine, count);

    ReplayResult result{.device = "emulator"};
    PrintLog printed;
    for (uint32_t repeat = 0; repeat < std::max(request.repeat, 1U); ++repeat) {
        machine.memory = std::make_shared<ResourceMemory>(frame);
        machine.printLog = repeat == 0 ? &printed : nullptr;
        const auto start = std::chrono::steady_clock::now();
        machine.skipped.clear();
        runCommands(machine, count);
        const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
        result.milliseconds = repeat == 0 ? elapsed.count() : std::min(result.milliseconds, elapsed.count());
    }
    result.notices = printed.lines();
    for (const ResourceId id : request.wanted)
        result.contents[id] = machine.memory->take(id);
    result.skipped = std::move(machine.skipped);
    return result;
}

Launch EmulatedReplay::launch(const Frame& frame, size_t command, const std::map<ResourceId, Blob>& before,
                              const Pick& pick, Progress& progress) {
    Machine machine = state_->machineFor(frame, before, progress);
    if (const auto* pixel = std::get_if<PixelPick>(&pick))
        return launchPixel(machine, drawAt(frame, command), *pixel);
    if (const auto* vertex = std::get_if<VertexPick>(&pick))
        return launchVertex(machine, drawAt(frame, command), *vertex);
    if (const auto* invocation = std::get_if<InvocationPick>(&pick))
        return launchInvocation(machine, drawAt(frame, command), *invocation);
    const Dispatch* dispatch =
        command < frame.commands.size() ? std::get_if<Dispatch>(&frame.commands[command].action) : nullptr;
    if (dispatch == nullptr)
        fail("no-such-invocation", "only a dispatch has threads, and this command is not one");
    return launchThread(machine, *dispatch, std::get<ThreadPick>(pick));
}

void EmulatedReplay::stepByInstruction(bool wanted) {
    state_->programs.stepByInstruction(wanted);
}

std::vector<PixelFragment> EmulatedReplay::fragmentsAt(const Frame& frame, size_t command,
                                                       const std::map<ResourceId, Blob>& before, uint32_t x,
                                                       uint32_t y, Progress& progress, uint32_t layer) {
    Machine machine = state_->machineFor(frame, before, progress);
    return fragmentsAtPixel(machine, drawAt(frame, command), x, y, layer);
}

DrawMesh EmulatedReplay::mesh(const Frame& frame, size_t command, const std::map<ResourceId, Blob>& before,
                              uint32_t instance, Progress& progress,
                              std::optional<VkShaderStageFlagBits> stage) {
    Machine machine = state_->machineFor(frame, before, progress);
    const DrawInPass draw = drawAt(frame, command);
    const VkShaderStageFlagBits last = stage.value_or(lastStageBeforeRasterizer(frame[draw.draw.pipeline]));
    return last == VK_SHADER_STAGE_VERTEX_BIT ? meshOfVertices(machine, draw, instance)
                                              : generatedMesh(machine, draw, instance, last);
}

std::shared_ptr<const Program> EmulatedReplay::program(const Frame& frame, const Pipeline& pipeline,
                                                       const PipelineStage& stage,
                                                       const ShaderInputs& inputs) {
    return state_->programs.get(frame, pipeline, stage, inputs, Purpose::Running);
}

uint64_t EmulatedReplay::probeLoops(const Frame& frame, Progress& progress) {
    Machine machine = state_->machineFor(frame, {}, progress);
    return probeFrame(machine);
}

} // namespace reticle
