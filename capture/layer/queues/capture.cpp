#include "capture/layer/queues/capture.h"

#include "capture/layer/flatten/playback.h"
#include "capture/layer/loader/extensions.h"
#include "capture/layer/shielded.h"

namespace reticle::layer {
namespace {

std::vector<SemaphoreValue> semaphoreValues(const std::vector<SemaphorePoint>& points) {
    std::vector<SemaphoreValue> values;
    values.reserve(points.size());
    for (const auto& [semaphore, value] : points)
        values.push_back({semaphore->number, semaphore->isTimeline ? value : 0});
    return values;
}

template <class Item, class Text>
std::string listText(const std::vector<Item>& items, const Text& textOf) {
    std::string text = "[";
    for (const Item& item : items)
        text += (&item == items.data() ? "" : ", ") + textOf(item);
    return text + "]";
}

std::string batchText(const SubmittedBatch& batch) {
    const auto pointText = [](const SemaphorePoint& point) {
        return point.semaphore->name() +
               (point.semaphore->isTimeline ? fmt::format(" at {}", point.value) : "");
    };
    return argumentList("queue, commandBuffers, waits, signals",
                        {batch.queue->name(),
                         listText(batch.buffers, [](const auto& each) { return each.object->name(); }),
                         listText(batch.waits, pointText), listText(batch.signals, pointText)});
}

} // namespace

Capture::Capture(Device& device)
    : device_(device), frame_{.device = device.description, .capture = CaptureRecord{}}, reader_(device),
      resources_(device, frame_, reader_), pipelines_(frame_) {
    if (!device.hiddenExtensions.empty())
        recordCall("vkEnumerateDeviceExtensionProperties",
                   "hidden by the layer: " +
                       listText(device.hiddenExtensions, [](const auto& name) { return name; }));
    for (const std::string& extension : device.description.extensions)
        if (!isKnownExtension(extension))
            unsupported(fmt::format("{} is enabled, and what it does is not recorded", extension));
}

void Capture::attempt(const char* what, const std::function<void()>& work) noexcept {
    try {
        work();
    } catch (const std::exception& error) {
        if (!device_.isLost)
            shielded([&] { unsupported(fmt::format("{} failed: {}", what, error.what())); });
    }
}

void Capture::enter(QueueObject* queue, std::vector<VkSemaphore> waits) {
    reader_.setCaller(queue, std::move(waits));
    attempt("waiting for earlier work", [&] { awaitQueues(device_); });
}

void Capture::recordCall(std::string function, std::string arguments) {
    frame_.capture.value().calls.push_back({std::move(function), std::move(arguments)});
}

void Capture::appendHostWrites() {
    for (Command& write : resources_.prepare())
        frame_.commands.push_back(std::move(write));
}

void Capture::recordBatch(const SubmittedBatch& batch) {
    Playback playback(device_, frame_, resources_, pipelines_, openGroups_[batch.queue]);
    playback.addCall(batch.function, batchText(batch));
    playback.emit(Submit{batch.queue->number, semaphoreValues(batch.waits), semaphoreValues(batch.signals)},
                  batch.queue->label);
    for (const SubmittedBuffer& buffer : batch.buffers)
        playback.playPrimary(*buffer.recording, buffer.object->label, batch.regions);
    appendHostWrites();

    PlayedSubmission& played = playback.played;
    const size_t first = frame_.commands.size();
    frame_.commands.insert(frame_.commands.end(), std::make_move_iterator(played.commands.begin()),
                           std::make_move_iterator(played.commands.end()));
    for (ApiCall& call : played.calls) {
        if (call.command)
            *call.command += first;
        frame_.capture.value().calls.push_back(std::move(call));
    }
    for (auto& [place, objects] : played.barrierObjects)
        barrierObjects_[first + place] = std::move(objects);
    for (const auto& [place, range] : played.deviceWrites)
        deviceWrites_[first + place] = range;
}

void Capture::record(const std::vector<SubmittedBatch>& released) {
    for (const SubmittedBatch& batch : released)
        attempt("recording a submission", [&] { recordBatch(batch); });
}

void Capture::complete(const std::vector<SubmittedBatch>& released) {
    attempt("waiting for a submission", [&] {
        for (const SubmittedBatch& batch : released)
            if (batch.fence != VK_NULL_HANDLE)
                awaitFence(device_, batch.fence);
        awaitQueues(device_);
    });
    reader_.setCaller(nullptr, {});
    attempt("reading what a submission wrote", [&] {
        resources_.absorbDeviceWrites();
        for (const auto& [place, range] : std::exchange(deviceWrites_, {}))
            std::get<WriteBuffer>(frame_.commands[place].action).bytes = Blob(resources_.bytesOf(range));
    });
}

void Capture::recordPresent(const std::shared_ptr<ImageObject>& image) {
    attempt("recording a present", [&] {
        Present present{resources_.use(image, 0, Usage::Read)};
        appendHostWrites();
        attempt("reading the presented image", [&] { present.shown = Blob(reader_.read(*image, 0)); });
        frame_.capture.value().calls.push_back(
            {"vkQueuePresentKHR", "image: " + image->name(), frame_.commands.size()});
        frame_.commands.push_back({std::move(present)});
    });
}

Frame Capture::finish() {
    for (const auto& queue : device_.queues)
        if (!queue->held.empty())
            unsupported(
                fmt::format("work on {} still waited for a semaphore when the capture ended, and is left out",
                            queue->name()));
    for (const auto& [place, objects] : barrierObjects_)
        for (const uint64_t object : objects)
            for (const ResourceId resource : resources_.resourcesOf(object))
                std::get<Barrier>(frame_.commands[place].action).resources.push_back(resource);
    resources_.finish();
    frame_.capture.value().deviceLost = device_.isLost;
    return std::move(frame_);
}

} // namespace reticle::layer
