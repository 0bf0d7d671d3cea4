// The layer's record of a VkInstance.
#pragma once

#include "capture/layer/loader/dispatch_list.h"

#include <vulkan/vulkan_core.h>

#include <map>
#include <string>

namespace reticle::layer {

struct Instance {
    VkInstance handle = VK_NULL_HANDLE;
    uint32_t apiVersion = VK_API_VERSION_1_0;
    PFN_vkGetInstanceProcAddr nextAddressOf = nullptr;
    // The next layer's functions. They are looked up at creation: later the loader answers with its own.
    std::map<std::string, PFN_vkVoidFunction, std::less<>> functions;

    // Null if the instance lacks it.
    template <class Function>
    Function next(std::string_view name) const {
        const auto found = functions.find(name);
        return found != functions.end() ? reinterpret_cast<Function>(found->second) : nullptr;
    }
};

#define RETICLE_NEXT(instance, name) (instance).next<PFN_##name>(#name)

inline DispatchList<Instance> allInstances;

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* made);
PFN_vkVoidFunction deviceAddressOf(VkDevice handle, const char* name);

} // namespace reticle::layer
