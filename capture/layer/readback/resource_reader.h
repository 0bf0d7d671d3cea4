// Reads what a buffer or an image holds, and leaves it as it was. All earlier work must have run. Each read
// needs Device::mutex, and fails with an Error that says why.
#pragma once

#include "capture/layer/readback/own_work.h"

namespace reticle::layer {

// Whether its texels are read straight from memory, where the host may also write them.
bool isReadByHost(const ImageObject& image);

class ResourceReader {
public:
    explicit ResourceReader(Device& device) : device_(device), commands_(device) {}

    // The queue that the application is calling, if any, and the semaphores that its call waits for.
    void setCaller(QueueObject* queue, std::vector<VkSemaphore> waits);

    Bytes read(const BufferObject& buffer, uint64_t offset, uint64_t size);
    // The same, with no copy where the memory allows.
    void look(const BufferObject& buffer, uint64_t offset, uint64_t size,
              const std::function<void(std::span<const std::byte>)>& visit);
    // In the layout of Resource::contents. Empty if the contents are undefined.
    Bytes read(const ImageObject& image, uint32_t plane);

private:
    QueueObject* findQueue(VkQueueFlags anyOf, uint32_t family = VK_QUEUE_FAMILY_IGNORED) const;
    QueueObject& queueFor(const ImageObject& image, VkQueueFlags anyOf) const;
    bool readsByCopy(const BufferObject& buffer) const;
    Bytes readLinear(const ImageObject& image, uint32_t plane);
    Bytes readByCopy(const ImageObject& image, uint32_t plane);

    Device& device_;
    OwnCommands commands_;
    QueueObject* caller_ = nullptr;
    std::vector<VkSemaphore> callerWaits_;
};

// Records `read` between barriers that take the image's defined subresources to `layout`, and back.
void inLayout(const Device& device, VkCommandBuffer commands, const ImageObject& image,
              VkImageAspectFlags aspects, VkImageLayout layout, const std::function<void()>& read);

Bytes readSamples(Device& device, OwnCommands& commands, QueueObject& queue, const ImageObject& image);

} // namespace reticle::layer
