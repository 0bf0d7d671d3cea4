// Lies under the capture layer, and makes lavapipe behave as other devices do. It serves one device at a
// time.
// - Its memory is not cached, as on a discrete GPU, so that buffers are read by copies.
// - It has a second queue. A vkQueueSubmit2 on that one runs after the next on the first, so its structures
// must
//   last until then.
// - A vkQueueSubmit2 made while STAND_IN_LOSES_DEVICE is set loses the device.
// - vkQueueWaitIdle finds it lost while the file that STAND_IN_LOST_WHILE names exists.
#include "capture/layer/loader/layer_link.h"

#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace {

using reticle::layer::loaderInfo;

PFN_vkGetInstanceProcAddr nextInstanceAddress;
PFN_vkGetDeviceProcAddr nextDeviceAddress;
PFN_vkGetPhysicalDeviceMemoryProperties nextMemoryProperties;
PFN_vkCreateDevice nextCreateDevice;
VkDevice theDevice;
VkQueue firstQueue;
void* secondQueue; // The loader keeps its table here.
std::vector<std::function<void()>> waitingOnSecondQueue;
bool isLost = false;

#define NEXT(name) reinterpret_cast<PFN_##name>(nextDeviceAddress(theDevice, #name))

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* made) {
    auto* link = loaderInfo<VkLayerInstanceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    nextInstanceAddress = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
        nextInstanceAddress(nullptr, "vkCreateInstance"))(info, allocator, made);
    if (result != VK_SUCCESS)
        return result;
    nextMemoryProperties = reinterpret_cast<PFN_vkGetPhysicalDeviceMemoryProperties>(
        nextInstanceAddress(*made, "vkGetPhysicalDeviceMemoryProperties"));
    nextCreateDevice = reinterpret_cast<PFN_vkCreateDevice>(nextInstanceAddress(*made, "vkCreateDevice"));
    return result;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* made) {
    auto* link = loaderInfo<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
                                                     VK_LAYER_LINK_INFO);
    nextDeviceAddress = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = nextCreateDevice(physical, info, allocator, made);
    theDevice = *made;
    isLost = false;
    return result;
}

void getMemoryProperties(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties* properties) {
    nextMemoryProperties(physical, properties);
    for (VkMemoryType& type : std::span(properties->memoryTypes, properties->memoryTypeCount))
        type.propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
}

VkResult waitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                       uint64_t timeout) {
    const VkResult result = NEXT(vkWaitForFences)(device, count, fences, all, timeout);
    return isLost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult waitForQueue(VkQueue queue) {
    const VkResult result = NEXT(vkQueueWaitIdle)(queue);
    const char* sign = std::getenv("STAND_IN_LOST_WHILE");
    return sign != nullptr && ::access(sign, F_OK) == 0 ? VK_ERROR_DEVICE_LOST : result;
}

void getQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue* queue) {
    NEXT(vkGetDeviceQueue)(device, family, 0, &firstQueue);
    *queue = index == 0 ? firstQueue : reinterpret_cast<VkQueue>(&secondQueue);
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
    if (queue == firstQueue || waitingOnSecondQueue.empty())
        return NEXT(vkQueueSubmit)(firstQueue, count, infos, fence);
    // Whoever puts work on a blocked queue and waits for it would hang.
    if (count != 0)
        return VK_ERROR_UNKNOWN;
    waitingOnSecondQueue.emplace_back([=] { NEXT(vkQueueSubmit)(firstQueue, 0, nullptr, fence); });
    return VK_SUCCESS;
}

VkResult submit2(VkQueue queue, uint32_t count, const VkSubmitInfo2* infos, VkFence fence) {
    const auto call = [=] { return NEXT(vkQueueSubmit2)(firstQueue, count, infos, fence); };
    if (queue != firstQueue) {
        waitingOnSecondQueue.emplace_back(call);
        return VK_SUCCESS;
    }
    isLost = std::getenv("STAND_IN_LOSES_DEVICE") != nullptr;
    const VkResult result = call();
    for (const auto& waiting : std::exchange(waitingOnSecondQueue, {}))
        waiting();
    return result;
}

PFN_vkVoidFunction deviceAddress(VkDevice device, const char* text) {
    const std::string_view name = text;
    if (name == "vkGetDeviceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(deviceAddress);
    if (name == "vkWaitForFences")
        return reinterpret_cast<PFN_vkVoidFunction>(waitForFences);
    if (name == "vkQueueWaitIdle")
        return reinterpret_cast<PFN_vkVoidFunction>(waitForQueue);
    if (name == "vkGetDeviceQueue")
        return reinterpret_cast<PFN_vkVoidFunction>(getQueue);
    if (name == "vkQueueSubmit")
        return reinterpret_cast<PFN_vkVoidFunction>(submit);
    if (name == "vkQueueSubmit2")
        return reinterpret_cast<PFN_vkVoidFunction>(submit2);
    return nextDeviceAddress(device, text);
}

PFN_vkVoidFunction instanceAddress(VkInstance instance, const char* text) {
    const std::string_view name = text;
    if (name == "vkGetInstanceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(instanceAddress);
    if (name == "vkCreateInstance")
        return reinterpret_cast<PFN_vkVoidFunction>(createInstance);
    if (name == "vkCreateDevice")
        return reinterpret_cast<PFN_vkVoidFunction>(createDevice);
    if (name == "vkGetPhysicalDeviceMemoryProperties")
        return reinterpret_cast<PFN_vkVoidFunction>(getMemoryProperties);
    return nextInstanceAddress(instance, text);
}

} // namespace

extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* interface) {
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = instanceAddress;
    interface->pfnGetDeviceProcAddr = deviceAddress;
    interface->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
