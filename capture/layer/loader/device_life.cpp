// Creating and destroying a device.
#include "capture/layer/loader/extensions.h"
#include "capture/layer/loader/hooks.h"
#include "capture/layer/loader/layer_link.h"

namespace reticle::layer {
namespace {

void loadFunctions(Device& device) {
    device.next.resize(deviceHooks().byName().size());
    for (const auto& [name, hook] : deviceHooks().byName()) {
        // Debug utils belong to the instance, and the loader stands in for a driver that lacks them.
        const auto ofInstance = name.find("DebugUtils") != std::string::npos
                                    ? device.instance->next<PFN_vkVoidFunction>(name)
                                    : nullptr;
        device.next[hook.slot] =
            ofInstance != nullptr ? ofInstance : device.nextAddressOf(device.handle, name.c_str());
    }
#define RETICLE_LOAD(name)                                                                                   \
    device.vk.name = reinterpret_cast<PFN_vk##name>(device.nextAddressOf(device.handle, "vk" #name));
    RETICLE_DEVICE_FUNCTIONS(RETICLE_LOAD)
#undef RETICLE_LOAD
    const bool isKhr = std::ranges::count(device.description.extensions, "VK_KHR_timeline_semaphore") != 0;
    device.vk.GetSemaphoreCounterValue =
        reinterpret_cast<PFN_vkGetSemaphoreCounterValue>(device.nextAddressOf(
            device.handle, isKhr ? "vkGetSemaphoreCounterValueKHR" : "vkGetSemaphoreCounterValue"));
}

void describeDevice(Device& device, const VkDeviceCreateInfo& info) {
    const Instance& instance = *device.instance;
    VkPhysicalDeviceSubgroupProperties subgroups{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
    RETICLE_NEXT(instance, vkGetPhysicalDeviceProperties)(device.physical, &all.properties);
    if (std::min(instance.apiVersion, all.properties.apiVersion) >= VK_API_VERSION_1_1)
        RETICLE_NEXT(instance, vkGetPhysicalDeviceProperties2)(device.physical, &all);
    device.description = {
        all.properties.deviceName,
        enabledFeatures(info),
        {info.ppEnabledExtensionNames, info.ppEnabledExtensionNames + info.enabledExtensionCount},
        subgroups.subgroupSize};
    device.hasImagelessFramebuffers =
        std::ranges::count(device.description.features, "imagelessFramebuffer") != 0;
    device.hiddenExtensions = hiddenExtensionsOf(device.physical);

    RETICLE_NEXT(instance, vkGetPhysicalDeviceMemoryProperties)(device.physical, &device.memoryTypes);
    const auto getFamilies = RETICLE_NEXT(instance, vkGetPhysicalDeviceQueueFamilyProperties);
    uint32_t count = 0;
    getFamilies(device.physical, &count, nullptr);
    device.families.resize(count);
    getFamilies(device.physical, &count, device.families.data());
}

void destroyDevice(Device& device, PFN_vkDestroyDevice next, VkDevice handle,
                   const VkAllocationCallbacks* allocator) {
    shielded([&] { director::deviceEnding(device); });
    allDevices.remove(handle);
    delete &device;
    next(handle, allocator);
}

} // namespace

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* made) try {
    constexpr VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    auto* link = loaderInfo<VkLayerDeviceCreateInfo>(info->pNext, type, VK_LAYER_LINK_INFO);
    const auto* callback = loaderInfo<VkLayerDeviceCreateInfo>(info->pNext, type, VK_LOADER_DATA_CALLBACK);
    if (link == nullptr || callback == nullptr)
        return VK_ERROR_INITIALIZATION_FAILED;
    auto device = std::make_unique<Device>();
    device->instance = allInstances.find(physical);
    device->physical = physical;
    device->adopt = callback->u.pfnSetDeviceLoaderData;
    device->nextAddressOf = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    describeDevice(*device, *info);
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        link->u.pLayerInfo->pfnNextGetInstanceProcAddr(device->instance->handle, "vkCreateDevice"));
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = create(physical, info, allocator, made);
    if (result != VK_SUCCESS)
        return result;
    device->handle = *made;
    loadFunctions(*device);
    allDevices.add(*made, device.get());
    Device& created = *device.release();
    shielded([&] { director::deviceCreated(created); });
    return result;
} catch (const std::bad_alloc&) {
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

PFN_vkVoidFunction deviceAddressOf(VkDevice handle, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(deviceAddressOf);
    const Device& device = deviceOf(handle);
    const auto hook = deviceHooks().byName().find(name);
    if (hook == deviceHooks().byName().end())
        return device.nextAddressOf(handle, name);
    return device.next[hook->second.slot] != nullptr ? hook->second.function : nullptr;
}

void addDeviceLifeHooks(Hooks& hooks) {
    hooks.instead(RETICLE_VK(vkDestroyDevice), Calling<destroyDevice>());

    // These are intercepted only to see the device being lost.
    const auto nothing = [](const auto&...) {};
    hooks.after(RETICLE_VK(vkWaitForFences), nothing);
    hooks.after(RETICLE_VK(vkGetFenceStatus), nothing);
    hooks.after(RETICLE_VK(vkWaitSemaphores, "KHR"), nothing);
    hooks.after(RETICLE_VK(vkGetSemaphoreCounterValue, "KHR"), nothing);
    hooks.after(RETICLE_VK(vkGetEventStatus), nothing);
    hooks.after(RETICLE_VK(vkGetQueryPoolResults), nothing);
    hooks.after(RETICLE_VK(vkWaitForPresentKHR), nothing);
}

} // namespace reticle::layer
