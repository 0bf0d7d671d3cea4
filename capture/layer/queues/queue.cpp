#include "capture/layer/queues/queue.h"

#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"
#include "capture/layer/objects/labels.h"

namespace reticle::layer {
namespace {

bool isReached(const SemaphorePoint& point) {
    return point.semaphore->reached >= point.value;
}

void pollWaits(Device& device, const SubmittedBatch& batch) {
    for (const SemaphorePoint& wait : batch.waits) {
        SemaphoreObject& semaphore = *wait.semaphore;
        uint64_t value = 0;
        // One that is gone can only have been signalled, and the batch run.
        if (!isReached(wait) && device.semaphores.find(semaphore.handle) != wait.semaphore)
            semaphore.reached = wait.value;
        else if (!isReached(wait) && semaphore.isTimeline &&
                 device.vk.GetSemaphoreCounterValue(device.handle, semaphore.handle, &value) == VK_SUCCESS)
            semaphore.reached = std::max(semaphore.reached, value);
    }
}

void noteQueue(Device& device, uint32_t family, VkQueue handle) {
    const std::scoped_lock lock(device.mutex);
    if (handle == VK_NULL_HANDLE || device.queueTable.find(handle))
        return;
    // The loader does this only when the call returns to it, and another thread's capture may come first.
    device.adopt(device.handle, handle);
    auto queue = std::make_shared<QueueObject>();
    queue->handle = handle;
    queue->family = family;
    device.queueTable.add(handle, queue);
    device.queues.push_back(queue);
}

void noteSemaphore(Device& device, const VkSemaphoreCreateInfo* info, const VkAllocationCallbacks*,
                   const VkSemaphore* made) {
    auto semaphore = std::make_shared<SemaphoreObject>();
    semaphore->handle = *made;
    const auto* type =
        findInChain<VkSemaphoreTypeCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
    semaphore->isTimeline = type != nullptr && type->semaphoreType == VK_SEMAPHORE_TYPE_TIMELINE;
    semaphore->reached = semaphore->isTimeline ? type->initialValue : 0;
    device.semaphores.add(*made, semaphore);
}

template <class Call>
auto onQueue(Device& device, VkQueue handle, const Call& call) {
    const std::shared_ptr<QueueObject> queue = device.queueTable.find(handle);
    const auto lock = queue ? std::unique_lock(queue->mutex) : std::unique_lock<std::timed_mutex>();
    return call();
}

VkResult waitForDevice(Device& device, PFN_vkDeviceWaitIdle next, VkDevice handle) {
    std::vector<std::unique_lock<std::timed_mutex>> locks;
    shielded([&] {
        for (const auto& queue : device.queueTable.all())
            locks.emplace_back(queue->mutex);
    });
    const VkResult result = next(handle);
    locks.clear();
    return device.checked(result);
}

void openRegion(Device& device, PFN_vkQueueBeginDebugUtilsLabelEXT next, VkQueue handle,
                const VkDebugUtilsLabelEXT* info) {
    onQueue(device, handle, [&] { next(handle, info); });
    shielded([&] {
        const std::string label = labelFrom(info->pLabelName);
        {
            const std::scoped_lock lock(device.mutex);
            device.queueTable.require(handle)->regions.push_back(label);
        }
        director::regionOpened(device, label);
    });
}

void closeRegion(Device& device, PFN_vkQueueEndDebugUtilsLabelEXT next, VkQueue handle) {
    onQueue(device, handle, [&] { next(handle); });
    shielded([&] {
        {
            const std::scoped_lock lock(device.mutex);
            std::vector<std::string>& regions = device.queueTable.require(handle)->regions;
            if (regions.empty())
                return;
            regions.pop_back();
        }
        director::regionClosed(device);
    });
}

} // namespace

void hold(Device& device, SubmittedBatch batch) {
    for (SemaphorePoint& wait : batch.waits)
        if (!wait.semaphore->isTimeline)
            wait.value = wait.semaphore->signalsSubmitted;
    for (SemaphorePoint& signal : batch.signals)
        if (!signal.semaphore->isTimeline)
            signal.value = ++signal.semaphore->signalsSubmitted;
    pollWaits(device, batch);
    batch.regions = batch.queue->regions;
    batch.queue->held.push_back(std::move(batch));
}

void pollSemaphores(Device& device) {
    for (const auto& queue : device.queues)
        for (const SubmittedBatch& batch : queue->held)
            pollWaits(device, batch);
}

std::vector<SubmittedBatch> release(Device& device) {
    std::vector<SubmittedBatch> released;
    for (bool hasMoved = true; std::exchange(hasMoved, false);) {
        for (const auto& queue : device.queues) {
            while (!queue->held.empty() && std::ranges::all_of(queue->held.front().waits, isReached)) {
                for (const auto& [semaphore, value] : queue->held.front().signals)
                    semaphore->reached = std::max(semaphore->reached, value);
                released.push_back(std::move(queue->held.front()));
                queue->held.pop_front();
                hasMoved = true;
            }
        }
    }
    return released;
}

void markRunning(Device& device, const std::vector<SubmittedBatch>& released) {
    for (const auto& queue : device.queues)
        queue->isBlocked = !queue->held.empty();
    for (const SubmittedBatch& batch : released) {
        batch.queue->mayBeBusy = true;
        for (const SubmittedBuffer& buffer : batch.buffers)
            for (const LayoutChange& change : buffer.recording->layoutChanges)
                if (const auto image = device.images.find(change.image))
                    image->apply(change, batch.queue->family);
    }
}

void addQueueHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkGetDeviceQueue),
                [](Device& device, uint32_t family, uint32_t, const VkQueue* queue) {
                    noteQueue(device, family, *queue);
                });
    hooks.after(RETICLE_VK(vkGetDeviceQueue2), [](Device& device, const auto* info, const VkQueue* queue) {
        noteQueue(device, info->queueFamilyIndex, *queue);
    });
    hooks.after(RETICLE_VK(vkCreateSemaphore), Calling<noteSemaphore>());
    hooks.before(RETICLE_VK(vkDestroySemaphore), [](Device& device, VkSemaphore semaphore, auto) {
        const std::scoped_lock lock(device.mutex);
        device.semaphores.remove(semaphore);
    });
    hooks.instead(RETICLE_VK(vkDeviceWaitIdle), Calling<waitForDevice>());
    hooks.instead(RETICLE_VK(vkQueueWaitIdle), [](Device& device, auto next, VkQueue queue) {
        return device.checked(onQueue(device, queue, [&] { return next(queue); }));
    });
    hooks.instead(RETICLE_VK(vkQueueBeginDebugUtilsLabelEXT), Calling<openRegion>());
    hooks.instead(RETICLE_VK(vkQueueEndDebugUtilsLabelEXT), Calling<closeRegion>());
    hooks.instead(RETICLE_VK(vkQueueInsertDebugUtilsLabelEXT),
                  [](Device& device, auto next, VkQueue queue, const auto* info) {
                      onQueue(device, queue, [&] { next(queue, info); });
                  });
}

} // namespace reticle::layer
