// The two halves of the layer meet here. The recorder follows a device and can turn its work into a Frame;
// the director decides when. Any of the application's threads may call either, and neither lets an
// exception reach the application.
#pragma once

#include "frame/frame.h"

#include <functional>

namespace reticle::layer {

// One for each VkDevice.
class DeviceRecorder {
public:
    virtual ~DeviceRecorder() = default;

    virtual std::string deviceName() const = 0;
    // Whether the application enabled VK_KHR_swapchain on it and has made a swapchain.
    virtual bool hasSwapchain() const = 0;

    // Every submission and present from now on is recorded.
    virtual void begin() = 0;
    // Ends the capture, and gives all that was recorded since `begin`.
    virtual Frame end() = 0;
    // Ends it and keeps nothing.
    virtual void abandon() = 0;
};

struct SubmissionSummary {
    uint32_t queue = 0;
    uint32_t draws = 0;
    uint32_t dispatches = 0;
    std::vector<std::string> pipelines; // Their labels, each once.
    // The debug-utils regions that its command buffers open and close, in order. A closing one is empty.
    std::vector<std::optional<std::string>> regions;
};

// The window behind a surface, in which the capture key is pressed.
struct NativeWindow {
    enum class System { Xcb, Xlib, Other };
    System system = System::Other;
    void* connection = nullptr;
    uint64_t window = 0;
};

// The recorder calls these with none of its locks held, so the director may call back or make it wait.
namespace director {

void deviceCreated(DeviceRecorder& device);
void deviceEnding(DeviceRecorder& device); // It still works during this call.
void deviceLost(DeviceRecorder& device);   // Once, when any call first returns VK_ERROR_DEVICE_LOST.
void windowCreated(const NativeWindow& window);

// Around each vkQueueSubmit that has a command buffer. The summary is made only if it is asked for.
void beforeSubmit(DeviceRecorder& device, const std::function<SubmissionSummary()>& summary);
void afterSubmit(DeviceRecorder& device);
void afterPresent(DeviceRecorder& device);

// A debug-utils region on a queue.
void regionOpened(DeviceRecorder& device, const std::string& label);
void regionClosed(DeviceRecorder& device);

} // namespace director
} // namespace reticle::layer
