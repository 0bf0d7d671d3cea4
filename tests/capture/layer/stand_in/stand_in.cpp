// Lies under the capture layer. Its memory is not cached, as on a discrete GPU, so that buffers are read by
// copies. A vkQueueSubmit2 made while STAND_IN_LOSES_DEVICE is set loses the device. One device at a time.
#include "capture/layer/loader/layer_link.h"

#include <cstdlib>
#include <span>
#include <string_view>

namespace {

using reticle::layer::loaderInfo;

PFN_vkGetInstanceProcAddr nextInstanceAddress;
PFN_vkGetDeviceProcAddr nextDeviceAddress;
PFN_vkGetPhysicalDeviceMemoryProperties nextMemoryProperties;
PFN_vkCreateDevice nextCreateDevice;
PFN_vkQueueSubmit2 nextSubmit2;
bool hasSubmittedWork = false;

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
    return nextCreateDevice(physical, info, allocator, made);
}

void getMemoryProperties(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties* properties) {
    nextMemoryProperties(physical, properties);
    for (VkMemoryType& type : std::span(properties->memoryTypes, properties->memoryTypeCount))
        type.propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
}

VkResult waitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                       uint64_t timeout) {
    const VkResult result = reinterpret_cast<PFN_vkWaitForFences>(
        nextDeviceAddress(device, "vkWaitForFences"))(device, count, fences, all, timeout);
    return std::getenv("STAND_IN_LOSES_DEVICE") != nullptr && hasSubmittedWork ? VK_ERROR_DEVICE_LOST
                                                                               : result;
}

// Only the application's submissions use it.
VkResult submit2(VkQueue queue, uint32_t count, const VkSubmitInfo2* infos, VkFence fence) {
    hasSubmittedWork = std::getenv("STAND_IN_LOSES_DEVICE") != nullptr;
    return nextSubmit2(queue, count, infos, fence);
}

PFN_vkVoidFunction deviceAddress(VkDevice device, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(deviceAddress);
    if (std::string_view(name) == "vkWaitForFences")
        return reinterpret_cast<PFN_vkVoidFunction>(waitForFences);
    if (std::string_view(name) != "vkQueueSubmit2")
        return nextDeviceAddress(device, name);
    nextSubmit2 = reinterpret_cast<PFN_vkQueueSubmit2>(nextDeviceAddress(device, name));
    return reinterpret_cast<PFN_vkVoidFunction>(submit2);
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
