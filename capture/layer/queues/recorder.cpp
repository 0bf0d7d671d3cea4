// A device as the director sees it.
#include "capture/layer/commands/command_buffer.h"
#include "capture/layer/queues/capture.h"
#include "capture/layer/queues/submit.h"
#include "capture/layer/shielded.h"

namespace reticle::layer {

Device::Device() = default;

Device::~Device() {
    shielded([&] { releaseShortcuts(*this); });
    if (!ownFences.empty())
        vk.DeviceWaitIdle(handle);
    isStuck = false;
    capture.reset();
    for (VkFence fence : ownFences)
        vk.DestroyFence(handle, fence, nullptr);
}

void Device::begin() {
    const std::scoped_lock lock(mutex);
    capture.reset();
    catchUp(*this);
    isStuck = false;
    capture = std::make_unique<Capture>(*this);
}

Frame Device::end() {
    const std::scoped_lock lock(mutex);
    catchUp(*this);
    const std::unique_ptr<Capture> ended = capture ? std::move(capture) : std::make_unique<Capture>(*this);
    return ended->finish();
}

void Device::abandon() {
    const std::scoped_lock lock(mutex);
    capture.reset();
}

VkResult Device::checked(VkResult result) {
    if (result == VK_ERROR_DEVICE_LOST)
        isLost = true;
    if (isLost && !isLossReported.exchange(true))
        shielded([&] { director::deviceLost(*this); });
    return result;
}

} // namespace reticle::layer
