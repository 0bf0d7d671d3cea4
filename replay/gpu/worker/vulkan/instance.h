// The Vulkan instance, its validation messages, and the choice of a device.
#pragma once

#include "replay/gpu/worker/vulkan/hpp.h"

#include <mutex>

namespace reticle {

class VulkanInstance {
public:
    // With RETICLE_VALIDATE=1, the validation layers' messages become notices. Fails with "no-gpu".
    VulkanInstance();

    // The best of those whose name or driver contains `name`: a real GPU first, else the newest lavapipe.
    vk::raii::PhysicalDevice chooseDevice(const std::string& name) const;
    // Those that Reticle cannot use too.
    std::vector<vk::raii::PhysicalDevice> devices() const;
    std::vector<std::string> extensions() const;

    // From any thread.
    void addNotice(const std::string& notice);
    std::vector<std::string> takeNotices();

private:
    std::mutex noticesLock_;
    std::vector<std::string> notices_;
    vk::raii::Context context_;
    vk::raii::Instance instance_ = nullptr;
    vk::raii::DebugUtilsMessengerEXT messenger_ = nullptr;
};

// Fails with "no-gpu".
vk::raii::Context loadVulkan();
bool canRunFrames(const vk::raii::PhysicalDevice& device);
// Its name and version.
std::string driverOf(const vk::raii::PhysicalDevice& device);
std::optional<uint32_t> universalQueueFamily(const vk::raii::PhysicalDevice& device);

} // namespace reticle
