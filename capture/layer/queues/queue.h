// Queues, semaphores, and the order in which submissions can run.
//
// A batch may be submitted before what it waits for. It then blocks its queue, and the layer holds its own
// record of it back until the signal is submitted too. Batches change image layouts, and join a frame, in the
// order in which they are released. The driver gets each at once, as it would without the layer.
#pragma once

#include "capture/layer/commands/recording.h"

#include <deque>

namespace reticle::layer {

struct SemaphoreObject : Tracked {
    VkSemaphore handle = VK_NULL_HANDLE;
    bool isTimeline = false;
    // The value that it will reach by released work. A binary one counts its signals.
    uint64_t reached = 0;
    uint64_t signalsSubmitted = 0;
};

struct SemaphorePoint {
    std::shared_ptr<SemaphoreObject> semaphore;
    uint64_t value = 0;
};

struct QueueObject;

struct SubmittedBuffer {
    std::shared_ptr<const Tracked> object;
    std::shared_ptr<const Recording> recording;
};

// One VkSubmitInfo.
struct SubmittedBatch {
    const char* function = "";
    QueueObject* queue = nullptr;
    std::vector<SubmittedBuffer> buffers;
    std::vector<SemaphorePoint> waits;
    std::vector<SemaphorePoint> signals;
    std::vector<std::string> regions; // That were open on the queue.
    VkFence fence = VK_NULL_HANDLE;   // The layer's, if it was held during a capture.
};

// All but its own mutex is guarded by Device::mutex.
struct QueueObject : Tracked {
    VkQueue handle = VK_NULL_HANDLE;
    uint32_t family = 0;
    // Held during every call on the queue, so that the layer can use it from another thread.
    std::timed_mutex mutex;
    std::deque<SubmittedBatch> held;
    bool isBlocked = false; // Whether new work would wait for something that has not been submitted.
    bool mayBeBusy = false;
    std::vector<std::string> regions;
};

// These need Device::mutex.
void hold(Device& device, SubmittedBatch batch);
// Asks the driver for the semaphores that held batches wait for, which another API may have signalled.
void pollSemaphores(Device& device);
// Takes the batches that can now run, in an order in which they could.
std::vector<SubmittedBatch> release(Device& device);
// When the driver has what they wait for.
void markRunning(Device& device, const std::vector<SubmittedBatch>& released);

} // namespace reticle::layer
