// The layer's entry point, and the functions of an instance that it intercepts.
#include "capture/layer/loader/instance.h"

#include "capture/layer/loader/extensions.h"
#include "capture/layer/loader/hooks.h"
#include "capture/layer/loader/layer_link.h"

namespace reticle::layer {
namespace {

// VkXcbSurfaceCreateInfoKHR and VkXlibSurfaceCreateInfoKHR, without the headers of either library.
template <class WindowId>
struct X11SurfaceInfo {
    VkStructureType sType;
    const void* pNext;
    VkFlags flags;
    void* connection;
    WindowId window;
};

template <class Info>
VkResult createSurface(const char* name, const NativeWindow& window, VkInstance handle, const Info* info,
                       const VkAllocationCallbacks* allocator, VkSurfaceKHR* made) {
    using Create = VkResult (*)(VkInstance, const Info*, const VkAllocationCallbacks*, VkSurfaceKHR*);
    const VkResult result = allInstances.find(handle)->next<Create>(name)(handle, info, allocator, made);
    if (result == VK_SUCCESS)
        shielded([&] { director::windowCreated(window); });
    return result;
}

VkResult createXcbSurface(VkInstance handle, const X11SurfaceInfo<uint32_t>* info,
                          const VkAllocationCallbacks* allocator, VkSurfaceKHR* made) {
    return createSurface("vkCreateXcbSurfaceKHR", {NativeWindow::System::Xcb, info->connection, info->window},
                         handle, info, allocator, made);
}

VkResult createXlibSurface(VkInstance handle, const X11SurfaceInfo<unsigned long>* info,
                           const VkAllocationCallbacks* allocator, VkSurfaceKHR* made) {
    return createSurface("vkCreateXlibSurfaceKHR",
                         {NativeWindow::System::Xlib, info->connection, info->window}, handle, info,
                         allocator, made);
}

VkResult createWaylandSurface(VkInstance handle, const void* info, const VkAllocationCallbacks* allocator,
                              VkSurfaceKHR* made) {
    return createSurface("vkCreateWaylandSurfaceKHR", {}, handle, info, allocator, made);
}

void getFeatures(const char* name, VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features) {
    allInstances.find(physical)->next<PFN_vkGetPhysicalDeviceFeatures2>(name)(physical, features);
    shielded([&] { hideFeatures(*features); });
}

void getCoreFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features) {
    getFeatures("vkGetPhysicalDeviceFeatures2", physical, features);
}

void getKhrFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features) {
    getFeatures("vkGetPhysicalDeviceFeatures2KHR", physical, features);
}

void destroyInstance(VkInstance handle, const VkAllocationCallbacks* allocator) {
    if (handle == VK_NULL_HANDLE)
        return;
    const std::unique_ptr<Instance> instance(allInstances.find(handle));
    allInstances.remove(handle);
    RETICLE_NEXT(*instance, vkDestroyInstance)(handle, allocator);
}

struct InstanceFunction {
    const char* name;
    PFN_vkVoidFunction hook = nullptr; // Null for one that the layer only calls.
};

template <class Function>
PFN_vkVoidFunction untyped(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

const InstanceFunction instanceFunctions[] = {
    {"vkDestroyInstance", untyped(destroyInstance)},
    {"vkCreateDevice", untyped(createDevice)},
    {"vkEnumerateDeviceExtensionProperties", untyped(enumerateShownExtensions)},
    {"vkGetPhysicalDeviceFeatures2", untyped(getCoreFeatures)},
    {"vkGetPhysicalDeviceFeatures2KHR", untyped(getKhrFeatures)},
    {"vkCreateXcbSurfaceKHR", untyped(createXcbSurface)},
    {"vkCreateXlibSurfaceKHR", untyped(createXlibSurface)},
    {"vkCreateWaylandSurfaceKHR", untyped(createWaylandSurface)},
    {"vkGetPhysicalDeviceProperties"},
    {"vkGetPhysicalDeviceProperties2"},
    {"vkGetPhysicalDeviceMemoryProperties"},
    {"vkGetPhysicalDeviceQueueFamilyProperties"},
    {"vkGetPhysicalDeviceFormatProperties"},
    {"vkGetPhysicalDeviceImageFormatProperties"},
    {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR"},
};

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* made) try {
    auto* link = loaderInfo<VkLayerInstanceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    if (link == nullptr)
        return VK_ERROR_INITIALIZATION_FAILED;
    auto instance = std::make_unique<Instance>();
    deviceHooks();
    instance->nextAddressOf = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const auto create =
        reinterpret_cast<PFN_vkCreateInstance>(instance->nextAddressOf(VK_NULL_HANDLE, "vkCreateInstance"));
    const VkResult result = create(info, allocator, made);
    if (result != VK_SUCCESS)
        return result;
    instance->handle = *made;
    if (info->pApplicationInfo != nullptr)
        instance->apiVersion = info->pApplicationInfo->apiVersion;
    for (const InstanceFunction& function : instanceFunctions)
        instance->functions[function.name] = instance->nextAddressOf(*made, function.name);
    for (const auto& [name, hook] : deviceHooks().byName())
        if (name.find("DebugUtils") != std::string::npos)
            instance->functions[name] = instance->nextAddressOf(*made, name.c_str());
    allInstances.add(*made, instance.release());
    return result;
} catch (const std::bad_alloc&) {
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

PFN_vkVoidFunction instanceAddressOf(VkInstance handle, const char* text) {
    const std::string_view name = text;
    if (name == "vkGetInstanceProcAddr")
        return untyped(instanceAddressOf);
    if (name == "vkGetDeviceProcAddr")
        return untyped(deviceAddressOf);
    if (name == "vkCreateInstance")
        return untyped(createInstance);
    // Some layers ask for it with no instance.
    if (name == "vkCreateDevice")
        return untyped(createDevice);
    const Instance* instance = handle != VK_NULL_HANDLE ? allInstances.find(handle) : nullptr;
    if (instance == nullptr)
        return nullptr;
    for (const InstanceFunction& function : instanceFunctions)
        if (function.hook != nullptr && name == function.name)
            return instance->next<PFN_vkVoidFunction>(name) != nullptr ? function.hook : nullptr;
    const PFN_vkVoidFunction next = instance->nextAddressOf(handle, text);
    const auto hook = deviceHooks().byName().find(name);
    return next != nullptr && hook != deviceHooks().byName().end() ? hook->second.function : next;
}

} // namespace
} // namespace reticle::layer

extern "C" __attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* interface) {
    constexpr uint32_t version = 2;
    if (interface->loaderLayerInterfaceVersion < version)
        return VK_ERROR_INITIALIZATION_FAILED;
    interface->loaderLayerInterfaceVersion = version;
    interface->pfnGetInstanceProcAddr = reticle::layer::instanceAddressOf;
    interface->pfnGetDeviceProcAddr = reticle::layer::deviceAddressOf;
    interface->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
