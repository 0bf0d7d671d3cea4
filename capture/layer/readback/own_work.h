// The layer's own submissions, on the application's queues. All of this needs Device::mutex, and fails with
// an Error that says why.
#pragma once

#include "capture/layer/objects/device.h"
#include "capture/layer/queues/queue.h"

namespace reticle::layer {

// Destroys one of the layer's own objects when it goes out of scope.
template <class Handle>
class Owned {
public:
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(const Device& device, Destroy destroy) : device_(&device), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        // Work that the layer gave up waiting for may still use it.
        if (handle != VK_NULL_HANDLE && !device_->isStuck)
            destroy_(device_->handle, handle, nullptr);
    }

    Handle handle = VK_NULL_HANDLE;

private:
    void swap(Owned& other) {
        std::swap(handle, other.handle);
        std::swap(device_, other.device_);
        std::swap(destroy_, other.destroy_);
    }

    const Device* device_ = nullptr;
    Destroy destroy_ = nullptr;
};

void requireSuccess(Device& device, VkResult result, const char* function);

template <class Info, class Handle>
Owned<Handle> makeOwned(Device& device,
                        VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                        typename Owned<Handle>::Destroy destroy, const std::type_identity_t<Info>& info) {
    Owned<Handle> owned(device, destroy);
    Handle handle = VK_NULL_HANDLE;
    requireSuccess(device, create(device.handle, &info, nullptr, &handle), "making an object");
    owned.handle = handle;
    return owned;
}

// The fence is signalled when this and all earlier work of the queue has run.
VkFence submitWithFence(Device& device, QueueObject& queue, std::span<const VkSubmitInfo> batches = {});
// Destroys the fence. After a minute it gives up, and the rest of the capture waits for nothing.
void awaitFence(Device& device, VkFence fence);
// Waits for the work on every queue that is not blocked.
void awaitQueues(Device& device);

class OwnCommands {
public:
    explicit OwnCommands(Device& device) : device_(device) {}

    // Records, submits and waits. It first waits for the binary semaphore `borrowed`, if one is given, and
    // signals it again for the application's own wait.
    void run(QueueObject& queue, VkSemaphore borrowed, const std::function<void(VkCommandBuffer)>& record);

    // Host memory that commands may write and the host then reads. It stays valid until the next call.
    struct Staging {
        Owned<VkDeviceMemory> memory;
        Owned<VkBuffer> buffer;
        std::span<std::byte> bytes;
    };
    const Staging& staging(uint64_t size, uint32_t family);

private:
    Device& device_;
    Staging staging_;
    uint32_t stagingFamily_ = 0;
};

} // namespace reticle::layer
