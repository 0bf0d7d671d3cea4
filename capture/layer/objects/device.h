// The layer's record of a VkDevice and of all its objects.
#pragma once

#include "capture/layer/director.h"
#include "capture/layer/loader/instance.h"
#include "capture/layer/objects/resources.h"

namespace reticle::layer {

// What the layer calls for its own work.
// clang-format off
#define RETICLE_DEVICE_FUNCTIONS(each) \
    each(AllocateCommandBuffers) each(AllocateDescriptorSets) each(AllocateMemory) each(BeginCommandBuffer) \
    each(BindBufferMemory) each(CmdBindDescriptorSets) each(CmdBindPipeline) each(CmdCopyBuffer) \
    each(CmdCopyImageToBuffer) each(CmdDispatch) each(CmdPipelineBarrier) each(CmdPushConstants) \
    each(CreateBuffer) each(CreateCommandPool) each(CreateComputePipelines) each(CreateDescriptorPool) \
    each(CreateDescriptorSetLayout) each(CreateFence) each(CreateImageView) each(CreatePipelineLayout) \
    each(CreateShaderModule) each(DestroyBuffer) each(DestroyCommandPool) each(DestroyDescriptorPool) \
    each(DestroyDescriptorSetLayout) each(DestroyFence) each(DestroyImageView) each(DestroyPipeline) \
    each(DestroyPipelineLayout) each(DestroyShaderModule) each(DeviceWaitIdle) each(EndCommandBuffer) \
    each(FreeMemory) each(GetBufferMemoryRequirements) each(GetImageMemoryRequirements) \
    each(GetImageSubresourceLayout) each(MapMemory) each(QueueSubmit) each(UnmapMemory) \
    each(UpdateDescriptorSets) each(WaitForFences)
// clang-format on

struct DeviceFunctions {
#define RETICLE_DECLARE(name) PFN_vk##name name = nullptr;
    RETICLE_DEVICE_FUNCTIONS(RETICLE_DECLARE)
#undef RETICLE_DECLARE
    PFN_vkGetSemaphoreCounterValue GetSemaphoreCounterValue = nullptr;
};

class Capture;
struct CommandBufferObject;
struct CommandPoolObject;
struct DescriptorPoolObject;
struct DescriptorSetObject;
struct FramebufferObject;
struct PipelineLayoutObject;
struct PipelineObject;
struct QueueObject;
struct RenderPassObject;
struct SemaphoreObject;
struct SetLayoutObject;
struct ShaderModuleObject;
struct UpdateTemplateObject;

struct Device final : DeviceRecorder {
    Device();
    ~Device() override;

    std::string deviceName() const override { return description.name; }
    bool hasSwapchain() const override { return hasMadeSwapchain; }
    void begin() override;
    Frame end() override;
    void abandon() override;

    // Gives the result back, and tells the director if the device is newly lost. No lock may be held.
    VkResult checked(VkResult result);

    std::vector<PFN_vkVoidFunction> next; // By HookSite::slot.
    VkDevice handle = VK_NULL_HANDLE;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    const Instance* instance = nullptr;
    PFN_vkGetDeviceProcAddr nextAddressOf = nullptr;
    VkResult (*adopt)(VkDevice, void*) = nullptr; // Makes the layer's own command buffer dispatchable.
    DeviceFunctions vk;

    DeviceNeeds description;
    std::vector<std::string> hiddenExtensions;
    VkPhysicalDeviceMemoryProperties memoryTypes{};
    std::vector<VkQueueFamilyProperties> families;
    bool hasImagelessFramebuffers = false;
    std::atomic<bool> hasMadeSwapchain = false;
    std::atomic<bool> isLost = false;
    std::atomic<bool> isLossReported = false;

    ObjectTable<VkDeviceMemory, MemoryObject> memories{"memory"};
    ObjectTable<VkBuffer, BufferObject> buffers{"buffer"};
    ObjectTable<VkImage, ImageObject> images{"image"};
    ObjectTable<VkBufferView, BufferViewObject> bufferViews{"bufferView"};
    ObjectTable<VkImageView, ImageViewObject> imageViews{"view"};
    ObjectTable<VkSampler, SamplerObject> samplers{"sampler"};
    ObjectTable<VkSwapchainKHR, SwapchainObject> swapchains{"swapchain"};
    ObjectTable<VkQueryPool, QueryPoolObject> queryPools{"queries"};
    ObjectTable<VkDescriptorSetLayout, SetLayoutObject> setLayouts{"setLayout"};
    ObjectTable<VkDescriptorPool, DescriptorPoolObject> descriptorPools{"descriptorPool"};
    ObjectTable<VkDescriptorSet, DescriptorSetObject> descriptorSets{"set"};
    ObjectTable<VkDescriptorUpdateTemplate, UpdateTemplateObject> updateTemplates{"template"};
    ObjectTable<VkPipelineLayout, PipelineLayoutObject> pipelineLayouts{"layout"};
    ObjectTable<VkShaderModule, ShaderModuleObject> shaderModules{"shader"};
    ObjectTable<VkPipeline, PipelineObject> pipelines{"pipeline"};
    ObjectTable<VkRenderPass, RenderPassObject> renderPasses{"renderPass"};
    ObjectTable<VkFramebuffer, FramebufferObject> framebuffers{"framebuffer"};
    ObjectTable<VkCommandPool, CommandPoolObject> commandPools{"commandPool"};
    ObjectTable<VkCommandBuffer, CommandBufferObject> commandBuffers{"commandBuffer"};
    ObjectTable<VkSemaphore, SemaphoreObject> semaphores{"semaphore"};

    // Guards what follows, labels, resources and the order of submissions. A capture holds it throughout each
    // submission, so that nothing that it reads is destroyed. Recording a command never takes it.
    std::mutex mutex;
    ObjectTable<VkQueue, QueueObject> queueTable{"queue"};
    std::vector<std::shared_ptr<QueueObject>> queues;
    uint64_t bindCount = 0;         // How often a resource was bound to memory.
    std::vector<VkFence> ownFences; // That the layer has submitted and not yet seen signalled.
    bool isStuck = false;           // This capture has given up waiting for the device.
    std::unique_ptr<Capture> capture;
};

inline DispatchList<Device> allDevices;

// From a device, a queue or a command buffer.
inline Device& deviceOf(const void* handle) {
    return *allDevices.find(handle);
}

} // namespace reticle::layer
