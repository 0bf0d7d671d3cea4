#include "debugger/divergence/logged_command.h"

#include "debugger/parts/frame_part.h"
#include "debugger/timeline/timeline.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace reticle {
namespace {

constexpr uint32_t mostRecords = 1 << 18;
constexpr uint32_t mostSlots = 64;

uint32_t freeBinding(const ShaderInputs& inputs, std::span<const uint32_t> spirv) {
    uint32_t binding = 0;
    for (const DescriptorBinding& bound : inputs.descriptors)
        binding = std::max(binding, bound.binding + 1);
    const Module module(spirv);
    for (const SpirvInstruction& in : module.globals())
        if (in.opcode == spv::OpDecorate && in[1] == spv::DecorationBinding)
            binding = std::max(binding, in[2] + 1);
    return binding;
}

LogHeader headerOf(std::span<const std::byte> bytes) {
    LogHeader header;
    std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
    return header;
}

LogRecord recordOf(std::span<const std::byte> bytes, size_t slot, size_t index) {
    LogRecord record;
    std::memcpy(static_cast<void*>(&record),
                &bytes[sizeof(LogHeader) + (slot * headerOf(bytes).capacity + index) * sizeof record],
                sizeof record);
    return record;
}

ValueLog logOfSlot(std::span<const std::byte> bytes, size_t slot) {
    ValueLog log;
    while (log.size() < headerOf(bytes).capacity && recordOf(bytes, slot, log.size()).site != 0)
        log.push_back(recordOf(bytes, slot, log.size()));
    return log;
}

} // namespace

LoggedCommand::LoggedCommand(const HistorySource& source, size_t command, const Pick& pick,
                             uint32_t invocations)
    : source_(source), frame_(partOfFrame(source.withSources(command), command, command + 1).frame),
      command_(std::holds_alternative<PixelPick>(pick) ? 1 : 0) {
    if (invocations > mostSlots)
        fail("too-large", "the draw has {} fragments at that pixel, and the log has room for {}", invocations,
             mostSlots);
    for (const auto& [id, contents] : source.replayer.inputsOf(Backend::Gpu, source.frame, command))
        frame_.resources[id.index].contents = contents;
    const auto* const pixel = std::get_if<PixelPick>(&pick);
    header_ = {pixel != nullptr ? std::array{pixel->x, pixel->y, 0U} : std::get<ThreadPick>(pick).id, 0,
               invocations, mostRecords / invocations};
    log_ = frame_.add(Resource{"log", sizeof(LogHeader) + uint64_t{mostRecords} * sizeof(LogRecord)});

    Action& action = frame_.commands[command_].action;
    ShaderInputs& inputs = *shaderInputsOf(action);
    PipelineStage& stage =
        *std::ranges::max_element(frame_.pipelines.front().stages, {}, &PipelineStage::stage);
    Shader shader = frame_[stage.shader];
    binding_ = freeBinding(inputs, shader.spirv.as<uint32_t>());
    InstrumentedModule module = instrument(
        shader.spirv.as<uint32_t>(),
        pixel != nullptr ? spv::ExecutionModelFragment : spv::ExecutionModelGLCompute, stage.entry, binding_);
    shader.spirv = Blob::copyOf(module.words);
    sites_ = std::move(module.sites);
    stage.shader = shader_ = frame_.add(std::move(shader));
    inputs.descriptors.push_back(
        {0, binding_, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {Descriptor{.buffer = {log_}}}, "log"});
    if (pixel != nullptr)
        scissorTo(std::get<Draw>(action), std::get<BeginPass>(frame_.commands.front().action).area,
                  {pixel->x, pixel->y, pixel->x + 1, pixel->y + 1});
}

std::string LoggedCommand::textOfLine(const LoggedValue& value) const {
    const std::vector<SourceFile>& files = frame_[shader_].sources;
    const auto file = std::ranges::find(files, value.file, &SourceFile::name);
    std::istringstream lines(file != files.end() ? file->text : "");
    std::string text;
    for (int line = 0; line < value.line; ++line)
        if (!std::getline(lines, text))
            return {};
    text.erase(text.find_last_not_of(" \t") + 1);
    return text.erase(0, text.find_first_not_of(" \t"));
}

void LoggedCommand::setWindow(LogWindow window) {
    header_.first = window.first;
    header_.stride = window.stride;
    frame_.resources[log_.index].contents = Blob::copyOf(std::array{header_});
}

std::vector<ValueLog> LoggedCommand::runOnGpu(LogWindow window) {
    setWindow(window);
    const Blob log = source_.replayer.runOnly(Backend::Gpu, frame_, {.wanted = {log_}}).contents.at(log_);
    std::vector<ValueLog> logs;
    while (logs.size() < std::min(headerOf(log.bytes()).claimed, header_.slots))
        logs.push_back(logOfSlot(log.bytes(), logs.size()));
    return logs;
}

std::optional<Blob> LoggedCommand::resultOnGpu(ResourceId resource) {
    if (!writtenResources(frame_, SIZE_MAX)[resource.index])
        return std::nullopt;
    return source_.replayer.runOnly(Backend::Gpu, frame_, {.wanted = {resource}}).contents.at(resource);
}

Launch LoggedCommand::launch(const Pick& pick, LogWindow window) {
    setWindow(window);
    return source_.replayer.emulator().launch(frame_, command_, {}, pick, source_.progress);
}

std::span<const std::byte> LoggedCommand::logIn(const Launch& launch) const {
    const auto use =
        std::ranges::find_if(launch.program->interface.descriptors, [&](const DescriptorUse& each) {
            return each.set == 0 && each.binding == binding_;
        });
    return launch.bindings->descriptors[use->first].buffer;
}

// The fragments that come before it have run, and have taken the slots before its own.
LoggedCommand::EmulatedLog LoggedCommand::runOnEmulator(const Pick& pick, LogWindow window) {
    const Launch started = launch(pick, window);
    const size_t slot = headerOf(logIn(started)).claimed;
    started.group->run(source_.emulation.maxSteps, source_.progress);
    return {slot < header_.slots ? logOfSlot(logIn(started), slot) : ValueLog(), slot};
}

LoggedCommand::Execution LoggedCommand::executionOf(const Pick& pick, uint64_t number,
                                                    const LoggedValue& value) {
    Launch started = launch(pick, {number, UINT32_MAX - number});
    const std::span<const std::byte> log = logIn(started);
    const size_t slot = headerOf(log).claimed;
    Timeline timeline(std::move(started), source_.emulation.maxSteps, source_.progress);
    const std::vector<std::string>& files = timeline.program().symbols.files;
    Execution execution;
    const auto isPast = [&] {
        if (recordOf(log, slot, 0).site != 0)
            return true;
        if (const SourceLine place = timeline.isAtStatement() ? timeline.site().place : SourceLine();
            place.line == value.line && files[place.file] == value.file)
            execution = {timeline.step(), execution.hit + 1};
        return false;
    };
    if (!isPast())
        timeline.forward(isPast);
    return execution;
}

} // namespace reticle
