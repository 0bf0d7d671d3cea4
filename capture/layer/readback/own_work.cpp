#include "capture/layer/readback/own_work.h"

#include <chrono>
#include <utility>

namespace reticle::layer {
namespace {

constexpr std::chrono::nanoseconds longestWait = std::chrono::minutes(1);

void requireResponsive(const Device& device) {
    if (device.isLost || device.isStuck)
        fail("unsupported", "{}",
             device.isLost ? "the device was lost" : "the device has been busy for over a minute");
}

void fullBarrier(const Device& device, VkCommandBuffer commands, VkPipelineStageFlags next,
                 VkAccessFlags access) {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  access};
    device.vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, next, 0, 1, &barrier, 0,
                                 nullptr, 0, nullptr);
}

uint32_t readableMemoryType(const Device& device, uint32_t allowed) {
    constexpr VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    for (const VkMemoryPropertyFlags wanted : {coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, coherent})
        for (uint32_t type = 0; type < device.memoryTypes.memoryTypeCount; ++type)
            if ((allowed >> type & 1) != 0 &&
                (device.memoryTypes.memoryTypes[type].propertyFlags & wanted) == wanted)
                return type;
    fail("unsupported", "the device has no memory that the host can read");
}

} // namespace

void requireSuccess(Device& device, VkResult result, const char* function) {
    if (result == VK_ERROR_DEVICE_LOST)
        device.isLost = true;
    if (result != VK_SUCCESS)
        fail("unsupported", "{} failed with Vulkan error {}", function, static_cast<int>(result));
}

VkFence submitWithFence(Device& device, QueueObject& queue, std::span<const VkSubmitInfo> batches) {
    requireResponsive(device);
    // Another thread may be in vkDeviceWaitIdle, waiting for a semaphore that this one is about to signal.
    const std::unique_lock lock(queue.mutex, std::chrono::seconds(10));
    if (!lock)
        fail("unsupported", "another thread keeps {} busy", queue.name());
    auto fence = makeOwned(device, device.vk.CreateFence, device.vk.DestroyFence,
                           {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    requireSuccess(device, device.vk.QueueSubmit(queue.handle, batches.size(), batches.data(), fence.handle),
                   "vkQueueSubmit");
    return device.ownFences.emplace_back(std::exchange(fence.handle, VK_NULL_HANDLE));
}

void awaitFence(Device& device, VkFence fence) {
    requireResponsive(device);
    const VkResult result = device.vk.WaitForFences(device.handle, 1, &fence, VK_TRUE, longestWait.count());
    device.isStuck = result == VK_TIMEOUT;
    requireResponsive(device);
    requireSuccess(device, result, "vkWaitForFences");
    std::erase(device.ownFences, fence);
    device.vk.DestroyFence(device.handle, fence, nullptr);
}

void awaitQueues(Device& device) {
    for (const auto& queue : device.queues)
        if (!queue->isBlocked && std::exchange(queue->mayBeBusy, false))
            awaitFence(device, submitWithFence(device, *queue));
}

void OwnCommands::run(QueueObject& queue, VkSemaphore borrowed,
                      const std::function<void(VkCommandBuffer)>& record) {
    requireResponsive(device_);
    const DeviceFunctions& vk = device_.vk;
    const auto pool = makeOwned(device_, vk.CreateCommandPool, vk.DestroyCommandPool,
                                {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                 VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, queue.family});
    const VkCommandBufferAllocateInfo wanted{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                             pool.handle, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    requireSuccess(device_, vk.AllocateCommandBuffers(device_.handle, &wanted, &commands),
                   "vkAllocateCommandBuffers");
    device_.adopt(device_.handle, commands);
    const VkCommandBufferBeginInfo once{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                        VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    requireSuccess(device_, vk.BeginCommandBuffer(commands, &once), "vkBeginCommandBuffer");
    fullBarrier(device_, commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    record(commands);
    fullBarrier(device_, commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    requireSuccess(device_, vk.EndCommandBuffer(commands), "vkEndCommandBuffer");

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const uint32_t semaphores = borrowed != VK_NULL_HANDLE ? 1 : 0;
    const VkSubmitInfo batches[] = {
        {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, semaphores, &borrowed, &stage, 1, &commands},
        {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .signalSemaphoreCount = 1, .pSignalSemaphores = &borrowed}};
    awaitFence(device_, submitWithFence(device_, queue, {batches, 1 + semaphores}));
}

const OwnCommands::Staging& OwnCommands::staging(uint64_t size, uint32_t family) {
    if (staging_.bytes.size() >= size && family == stagingFamily_)
        return staging_;
    requireResponsive(device_);
    const DeviceFunctions& vk = device_.vk;
    size = std::max<uint64_t>(size, 1 << 20);
    staging_ = {};
    Staging made;
    made.buffer = makeOwned(device_, vk.CreateBuffer, vk.DestroyBuffer,
                            {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                             .size = size,
                             .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT});
    VkMemoryRequirements needs{};
    vk.GetBufferMemoryRequirements(device_.handle, made.buffer.handle, &needs);
    made.memory = makeOwned(device_, vk.AllocateMemory, vk.FreeMemory,
                            {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                             readableMemoryType(device_, needs.memoryTypeBits)});
    requireSuccess(device_, vk.BindBufferMemory(device_.handle, made.buffer.handle, made.memory.handle, 0),
                   "vkBindBufferMemory");
    void* mapped = nullptr;
    requireSuccess(device_, vk.MapMemory(device_.handle, made.memory.handle, 0, VK_WHOLE_SIZE, 0, &mapped),
                   "vkMapMemory");
    made.bytes = {static_cast<std::byte*>(mapped), size};
    stagingFamily_ = family;
    return staging_ = std::move(made);
}

} // namespace reticle::layer
