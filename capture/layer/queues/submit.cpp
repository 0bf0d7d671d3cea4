// The calls that let work run: submitting, signalling from the host, binding sparse memory and presenting.
#include "capture/layer/queues/submit.h"

#include "capture/layer/commands/command_buffer.h"
#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"
#include "capture/layer/objects/labels.h"
#include "capture/layer/queues/capture.h"

namespace reticle::layer {
namespace {

void addPoint(const Device& device, std::vector<SemaphorePoint>& points, VkSemaphore handle, uint64_t value) {
    if (auto semaphore = device.semaphores.find(handle))
        points.push_back({std::move(semaphore), value});
}

void addBuffer(const Device& device, SubmittedBatch& batch, VkCommandBuffer handle) {
    if (const auto buffer = device.commandBuffers.find(handle))
        batch.buffers.push_back({buffer, buffer->recording});
}

// VkSubmitInfo and VkBindSparseInfo give their semaphores alike.
template <class Info>
SubmittedBatch batchWithSemaphores(const Device& device, const Info& info, const char* function) {
    const auto* given = findInChain<VkTimelineSemaphoreSubmitInfo>(
        info.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    const VkTimelineSemaphoreSubmitInfo values = given != nullptr ? *given : VkTimelineSemaphoreSubmitInfo{};
    const auto valueAt = [](const uint64_t* list, uint32_t count, uint32_t i) {
        return list != nullptr && i < count ? list[i] : 0;
    };
    SubmittedBatch batch{function};
    for (uint32_t i = 0; i < info.waitSemaphoreCount; ++i)
        addPoint(device, batch.waits, info.pWaitSemaphores[i],
                 valueAt(values.pWaitSemaphoreValues, values.waitSemaphoreValueCount, i));
    for (uint32_t i = 0; i < info.signalSemaphoreCount; ++i)
        addPoint(device, batch.signals, info.pSignalSemaphores[i],
                 valueAt(values.pSignalSemaphoreValues, values.signalSemaphoreValueCount, i));
    return batch;
}

SubmittedBatch batchOf(const Device& device, const VkBindSparseInfo& info) {
    return batchWithSemaphores(device, info, "vkQueueBindSparse");
}

SubmittedBatch batchOf(const Device& device, const VkSubmitInfo& info) {
    SubmittedBatch batch = batchWithSemaphores(device, info, "vkQueueSubmit");
    for (VkCommandBuffer handle : std::span(info.pCommandBuffers, info.commandBufferCount))
        addBuffer(device, batch, handle);
    return batch;
}

SubmittedBatch batchOf(const Device& device, const VkSubmitInfo2& info) {
    SubmittedBatch batch{"vkQueueSubmit2"};
    for (const VkSemaphoreSubmitInfo& wait : std::span(info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount))
        addPoint(device, batch.waits, wait.semaphore, wait.value);
    for (const VkSemaphoreSubmitInfo& signal :
         std::span(info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount))
        addPoint(device, batch.signals, signal.semaphore, signal.value);
    for (const VkCommandBufferSubmitInfo& each :
         std::span(info.pCommandBufferInfos, info.commandBufferInfoCount))
        addBuffer(device, batch, each.commandBuffer);
    return batch;
}

void countWork(const Recording& recording, SubmissionSummary& summary) {
    recording.forEachCall([&](const RecordedCall& call) {
        const std::string_view name = deviceHooks().site(call.slot).name;
        summary.draws += name.starts_with("vkCmdDraw") ? 1 : 0;
        summary.dispatches += name.starts_with("vkCmdDispatch") ? 1 : 0;
    });
    for (const auto& secondary : recording.secondaries)
        countWork(*secondary, summary);
}

SubmissionSummary summaryOf(Device& device, const QueueObject& queue,
                            const std::vector<SubmittedBatch>& batches) {
    SubmissionSummary summary{queue.number};
    std::unordered_set<VkPipeline> seen;
    const std::scoped_lock lock(device.mutex);
    for (const SubmittedBatch& batch : batches) {
        for (const SubmittedBuffer& buffer : batch.buffers) {
            countWork(*buffer.recording, summary);
            for (VkPipeline handle : buffer.recording->pipelines)
                if (const auto pipeline =
                        seen.insert(handle).second ? device.pipelines.find(handle) : nullptr;
                    pipeline && std::ranges::count(summary.pipelines, pipeline->name()) == 0)
                    summary.pipelines.push_back(pipeline->name());
            for (const auto& region : buffer.recording->regions)
                summary.regions.push_back(region ? std::optional(labelFrom(*region)) : std::nullopt);
        }
    }
    return summary;
}

// `announce` tells the layer what the call submits or signals, and `call` makes it.
template <class Announce, class Call>
VkResult runCaptured(Device& device, QueueObject* queue, std::vector<VkSemaphore> waits,
                     const Announce& announce, const Call& call) {
    Capture& capture = *device.capture;
    std::vector<SubmittedBatch> released;
    capture.attempt("recording a submission", [&] {
        capture.enter(queue, std::move(waits));
        announce();
        released = release(device);
        capture.record(released);
        if (queue != nullptr && !queue->held.empty() && !queue->isBlocked)
            capture.readAhead();
    });
    const VkResult result = call();
    device.isLost = device.isLost || result == VK_ERROR_DEVICE_LOST;
    capture.attempt("a submission", [&] {
        markRunning(device, released);
        requireSuccess(device, result, "it");
        if (queue != nullptr && !queue->held.empty())
            queue->held.back().fence = submitWithFence(device, *queue);
        capture.complete(released);
    });
    return result;
}

std::vector<VkSemaphore> handlesOf(const std::vector<SemaphorePoint>& points) {
    std::vector<VkSemaphore> handles;
    shielded([&] {
        for (const SemaphorePoint& point : points)
            handles.push_back(point.semaphore->handle);
    });
    return handles;
}

template <class Next, class Info>
VkResult passBatches(Device& device, QueueObject& queue, std::vector<SubmittedBatch>& batches, Next next,
                     std::span<const Info> infos, VkFence fence) {
    std::unique_lock lock(device.mutex);
    catchUp(device);
    if (!device.capture || batches.empty() || batches.size() != infos.size()) {
        shielded([&] {
            for (SubmittedBatch& batch : batches)
                hold(device, std::move(batch));
            markRunning(device, release(device));
        });
        // A capture that begins now waits at this lock until the driver has the work.
        const std::scoped_lock calling(queue.mutex);
        lock.unlock();
        return next(queue.handle, infos.size(), infos.data(), fence);
    }
    VkResult result = VK_SUCCESS;
    for (size_t i = 0; i < infos.size() && result == VK_SUCCESS; ++i) {
        result = runCaptured(
            device, &queue, handlesOf(batches[i].waits), [&] { hold(device, std::move(batches[i])); },
            [&] {
                const std::scoped_lock calling(queue.mutex);
                return next(queue.handle, 1, &infos[i], i + 1 == infos.size() ? fence : VK_NULL_HANDLE);
            });
    }
    return result;
}

template <class Next, class Info>
VkResult submitBatches(Device& device, Next next, VkQueue handle, uint32_t count, const Info* infos,
                       VkFence fence) {
    const std::shared_ptr<QueueObject> queue = device.queueTable.find(handle);
    if (!queue)
        return device.checked(next(handle, count, infos, fence));
    std::vector<SubmittedBatch> batches;
    shielded([&] {
        for (const Info& info : std::span(infos, count))
            batches.emplace_back(batchOf(device, info)).queue = queue.get();
    });
    const bool hasWork =
        std::ranges::any_of(batches, [](const auto& batch) { return !batch.buffers.empty(); });
    if (hasWork)
        shielded([&] { director::beforeSubmit(device, [&] { return summaryOf(device, *queue, batches); }); });
    const VkResult result =
        device.checked(passBatches(device, *queue, batches, next, std::span(infos, count), fence));
    if (hasWork)
        shielded([&] { director::afterSubmit(device); });
    return result;
}

VkResult signalFromHost(Device& device, PFN_vkSignalSemaphore next, VkDevice handle,
                        const VkSemaphoreSignalInfo* info) {
    std::unique_lock lock(device.mutex);
    catchUp(device);
    const auto announce = [&] {
        const auto semaphore = device.semaphores.require(info->semaphore);
        semaphore->reached = std::max(semaphore->reached, info->value);
        if (device.capture)
            device.capture->recordCall(
                "vkSignalSemaphore", fmt::format("semaphore: {}, value: {}", semaphore->name(), info->value));
    };
    const auto call = [&] { return next(handle, info); };
    if (!device.capture) {
        shielded([&] {
            announce();
            markRunning(device, release(device));
        });
    }
    const VkResult result = device.capture ? runCaptured(device, nullptr, {}, announce, call) : call();
    lock.unlock();
    return device.checked(result);
}

void notePresent(Device& device, QueueObject& queue, const VkPresentInfoKHR& info) {
    catchUp(device);
    if (device.capture)
        device.capture->enter(&queue, {info.pWaitSemaphores, info.pWaitSemaphores + info.waitSemaphoreCount});
    for (uint32_t i = 0; i < info.swapchainCount; ++i) {
        const auto image = device.swapchains.require(info.pSwapchains[i])->images.at(info.pImageIndices[i]);
        if (device.capture)
            device.capture->recordPresent(image);
        image->isAcquired = false;
    }
}

VkResult presentImages(Device& device, PFN_vkQueuePresentKHR next, VkQueue handle,
                       const VkPresentInfoKHR* info) {
    const std::shared_ptr<QueueObject> queue = device.queueTable.find(handle);
    std::unique_lock<std::timed_mutex> calling;
    if (queue) {
        const std::scoped_lock lock(device.mutex);
        shielded([&] { notePresent(device, *queue, *info); });
        calling = std::unique_lock(queue->mutex);
    }
    const VkResult result = next(handle, info);
    calling = {};
    device.checked(result);
    shielded([&] { director::afterPresent(device); });
    return result;
}

} // namespace

void catchUp(Device& device) noexcept {
    if (std::ranges::all_of(device.queues, [](const auto& queue) { return queue->held.empty(); }))
        return;
    shielded([&] {
        pollSemaphores(device);
        const std::vector<SubmittedBatch> released = release(device);
        markRunning(device, released);
        if (released.empty() || !device.capture)
            return;
        device.capture->unsupported(
            "a semaphore was signalled from outside Vulkan, so the work that waited for it "
            "was recorded after it had started");
        device.capture->enter(nullptr, {});
        device.capture->record(released);
        device.capture->complete(released);
    });
}

void addSubmitHooks(Hooks& hooks) {
    const auto submit = [](Device& device, auto... arguments) { return submitBatches(device, arguments...); };
    hooks.instead(RETICLE_VK(vkQueueSubmit), submit);
    hooks.instead(RETICLE_VK(vkQueueSubmit2, "KHR"), submit);
    hooks.instead(RETICLE_VK(vkQueueBindSparse), submit);
    hooks.instead(RETICLE_VK(vkSignalSemaphore, "KHR"), Calling<signalFromHost>());
    hooks.instead(RETICLE_VK(vkQueuePresentKHR), Calling<presentImages>());
}

} // namespace reticle::layer
