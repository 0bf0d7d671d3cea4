#include "capture/layer/flatten/playback.h"

#include "capture/layer/loader/hooks.h"
#include "frame/validate/checks.h"

namespace reticle::layer {

Playback::Playback(Device& device, Frame& frame, CapturedResources& resources, CapturedPipelines& pipelines,
                   std::vector<std::string>& groups)
    : device(device), frame(frame), resources(resources), pipelines(pipelines), groups_(groups) {}

void Playback::addCall(std::string function, std::string arguments) {
    played.calls.push_back({std::move(function), std::move(arguments)});
}

void Playback::playCalls(const Recording& recording) {
    if (recording.isIncomplete)
        unsupported("a command could not be recorded, for lack of memory or of an object that it names");
    recording.forEachCall([&](const RecordedCall& call) {
        const HookSite& site = deviceHooks().site(call.slot);
        site_ = &site;
        addCall(site.name, "");
        try {
            call.play(*this);
        } catch (const std::exception& error) {
            unsupported(fmt::format("a {} was left out: {}", site.name, error.what()));
            firstUnlinkedCall_ = played.calls.size();
        }
        if (!passes.isOpen())
            for (Command& copy : resources.takeAliasCopies())
                played.commands.push_back(std::move(copy));
    });
}

// Each command buffer closes its groups and the next opens them again, so that the frame is a tree.
void Playback::playPrimary(const Recording& recording, const std::string& label,
                           std::span<const std::string> queueRegions) {
    addCall("vkBeginCommandBuffer", label.empty() ? "" : "commandBuffer: " + label);
    emit(BeginCommandBuffer{}, label);
    for (const auto& regions : {queueRegions, std::span<const std::string>(groups_)})
        for (const std::string& region : regions)
            emit(BeginGroup{}, region);
    bound = {};
    playCalls(recording);
    addCall("vkEndCommandBuffer", "");
    firstUnlinkedCall_ = played.calls.size();
    passes.end();
    for (size_t i = 0; i < queueRegions.size() + groups_.size(); ++i)
        emit(EndGroup{});
}

void Playback::playSecondary(const Recording& recording) {
    BoundState primary = std::exchange(bound, {});
    playCalls(recording);
    bound = std::move(primary);
}

BufferRange Playback::use(const BufferSlice& slice, Usage usage) {
    return resources.use(device.buffers.require(slice.buffer), slice.offset, slice.size, usage);
}

void Playback::emit(Action action, std::string label) {
    for (; firstUnlinkedCall_ < played.calls.size(); ++firstUnlinkedCall_)
        played.calls[firstUnlinkedCall_].command = played.commands.size();
    played.commands.push_back({std::move(action), std::move(label)});
}

void Playback::emitChecked(Action action, std::string label) {
    validation::expect(!passes.isOpen(), "it lies inside a pass");
    std::visit(
        [&](const auto& each) {
            if constexpr (requires { validation::check(frame, each); })
                validation::check(frame, each);
        },
        action);
    emit(std::move(action), std::move(label));
}

void Playback::emitBarrier(std::span<const VkBuffer> buffers, std::span<const VkImage> images) {
    std::vector<uint64_t>& objects = played.barrierObjects[played.commands.size()];
    emit(Barrier{});
    for (VkBuffer buffer : buffers)
        if (const auto object = device.buffers.find(buffer))
            objects.push_back(object->id);
    for (VkImage image : images)
        if (const auto object = device.images.find(image))
            objects.push_back(object->id);
}

void Playback::emitDeviceWrite(const BufferSlice& slice, const std::string& label) {
    const BufferRange range = use(slice, Usage::Write);
    emitChecked(WriteBuffer{range.buffer, range.offset}, label);
    played.deviceWrites[played.commands.size() - 1] = range;
}

void Playback::openGroup(const std::string& label) {
    groups_.push_back(label);
    emit(BeginGroup{}, label);
}

void Playback::closeGroup() {
    // It may have been opened before the capture began.
    if (groups_.empty())
        return;
    groups_.pop_back();
    emit(EndGroup{});
}

} // namespace reticle::layer
