#include "examples/common/gpu.h"

#include <stdexcept>

#define EXTENSION_FUNCTION(name) reinterpret_cast<PFN_##name>(vkGetInstanceProcAddr(instance, #name))

namespace example {

void check(VkResult result, const char* call) {
    if (result < VK_SUCCESS)
        throw std::runtime_error(std::string(call) + " failed with VkResult " + std::to_string(result));
}

Gpu::Gpu(std::vector<const char*> instanceExtensions, const std::vector<const char*>& deviceExtensions) {
    instanceExtensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application,
                                            .enabledExtensionCount = uint32_t(instanceExtensions.size()),
                                            .ppEnabledExtensionNames = instanceExtensions.data()};
    check(vkCreateInstance(&instanceInfo, nullptr, &instance), "vkCreateInstance");

    const uint32_t family = chooseDevice();
    const float priority = 1;
    const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = family,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features features{.sType =
                                                        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                    .dynamicRendering = VK_TRUE,
                                                    .maintenance4 = VK_TRUE};
    const VkDeviceCreateInfo deviceInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .pNext = &features,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queueInfo,
                                        .enabledExtensionCount = uint32_t(deviceExtensions.size()),
                                        .ppEnabledExtensionNames = deviceExtensions.data()};
    check(vkCreateDevice(physical, &deviceInfo, nullptr, &device), "vkCreateDevice");
    vkGetDeviceQueue(device, family, 0, &queue);

    const VkCommandBufferAllocateInfo commandsInfo{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = make(vkCreateCommandPool, vkDestroyCommandPool,
                            {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                             .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                             .queueFamilyIndex = family}),
        .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &commandsInfo, &commands_), "vkAllocateCommandBuffers");
}

Gpu::~Gpu() {
    vkDeviceWaitIdle(device);
    for (; !cleanups_.empty(); cleanups_.pop_back())
        cleanups_.back()();
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
}

// Gives its queue family.
uint32_t Gpu::chooseDevice() {
    uint32_t count = 16;
    std::vector<VkPhysicalDevice> devices(count);
    check(vkEnumeratePhysicalDevices(instance, &count, devices.data()), "vkEnumeratePhysicalDevices");
    devices.resize(count);
    for (VkPhysicalDevice candidate : devices) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidate, &properties);
        std::vector<VkQueueFamilyProperties> families(count = 16);
        vkGetPhysicalDeviceQueueFamilyProperties(candidate, &count, families.data());
        const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        physical = candidate;
        for (uint32_t family = 0; family < count; ++family)
            if (properties.apiVersion >= VK_API_VERSION_1_3 &&
                (families[family].queueFlags & wanted) == wanted)
                return family;
    }
    throw std::runtime_error("there is no device with Vulkan 1.3");
}

void Gpu::label(VkObjectType type, const void* object, const char* text) const {
    const VkDebugUtilsObjectNameInfoEXT name{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = reinterpret_cast<uint64_t>(object),
                                             .pObjectName = text};
    EXTENSION_FUNCTION(vkSetDebugUtilsObjectNameEXT)(device, &name);
}

VkDeviceMemory Gpu::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
        if ((needs.memoryTypeBits >> type & 1) != 0 &&
            (memory.memoryTypes[type].propertyFlags & properties) == properties)
            return make(vkAllocateMemory, vkFreeMemory,
                        {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                         .allocationSize = needs.size,
                         .memoryTypeIndex = type});
    throw std::runtime_error("there is no suitable memory");
}

MappedBuffer Gpu::makeBuffer(const char* name, VkDeviceSize size, VkBufferUsageFlags usage) {
    MappedBuffer made{make(vkCreateBuffer, vkDestroyBuffer,
                           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage})};
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, made.buffer, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, made.buffer, memory, 0), "vkBindBufferMemory");
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &made.bytes), "vkMapMemory");
    label(VK_OBJECT_TYPE_BUFFER, made.buffer, name);
    return made;
}

VkPipelineShaderStageCreateInfo Gpu::makeStage(const char* name, VkShaderStageFlagBits stage,
                                               std::span<const uint32_t> code) {
    VkShaderModule module = make(vkCreateShaderModule, vkDestroyShaderModule,
                                 {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                  .codeSize = code.size_bytes(),
                                  .pCode = code.data()});
    label(VK_OBJECT_TYPE_SHADER_MODULE, module, name);
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = module,
            .pName = "main"};
}

void Gpu::submit(const char* group, const std::function<void(VkCommandBuffer)>& record) const {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin), "vkBeginCommandBuffer");
    // A labelled region is a group in Reticle's tree, and `--scope` can choose it.
    const VkDebugUtilsLabelEXT region{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = group};
    EXTENSION_FUNCTION(vkCmdBeginDebugUtilsLabelEXT)(commands_, &region);
    record(commands_);
    EXTENSION_FUNCTION(vkCmdEndDebugUtilsLabelEXT)(commands_);
    const VkMemoryBarrier written{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &written, 0,
                         nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");

    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE), "vkQueueSubmit");
    check(vkQueueWaitIdle(queue), "vkQueueWaitIdle");
}

} // namespace example
