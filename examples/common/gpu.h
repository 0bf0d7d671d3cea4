// The Vulkan set-up that both examples need: one device, one queue, one command buffer, and labels.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace example {

// Throws unless the call succeeded.
void check(VkResult result, const char* call);

struct MappedBuffer {
    VkBuffer buffer = VK_NULL_HANDLE;
    void* bytes = nullptr;
};

class Gpu {
public:
    Gpu(std::vector<const char*> instanceExtensions, const std::vector<const char*>& deviceExtensions);
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    // These objects last as long as the device.
    template <class Info, class Object>
    Object make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Object*),
                void (*destroy)(VkDevice, Object, const VkAllocationCallbacks*), const Info& info) {
        Object object = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &object), "making an object");
        return keep(object, destroy);
    }
    template <class Object>
    Object keep(Object object, void (*destroy)(VkDevice, Object, const VkAllocationCallbacks*)) {
        cleanups_.emplace_back([this, object, destroy] { destroy(device, object, nullptr); });
        return object;
    }

    // Reticle shows an object under its label.
    void label(VkObjectType type, const void* object, const char* text) const;
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);
    MappedBuffer makeBuffer(const char* name, VkDeviceSize size, VkBufferUsageFlags usage);
    VkPipelineShaderStageCreateInfo makeStage(const char* name, VkShaderStageFlagBits stage,
                                              std::span<const uint32_t> code);

    // Records one labelled group of commands, submits it and waits for it.
    void submit(const char* group, const std::function<void(VkCommandBuffer)>& record) const;

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;

private:
    uint32_t chooseDevice();

    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> cleanups_;
};

} // namespace example
