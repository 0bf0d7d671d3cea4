// An open device with one queue, and every feature that it has enabled.
#pragma once

#include "replay/gpu/gpu_replay.h"
#include "replay/gpu/worker/prepare/abilities.h"
#include "replay/gpu/worker/vulkan/instance.h"

namespace reticle {

struct DeviceBuffer {
    vk::raii::DeviceMemory memory = nullptr;
    vk::raii::Buffer buffer = nullptr;
    std::span<std::byte> mapped; // Empty unless it is for the host.
};

enum class MemoryPlace : uint8_t { Device, Host };

struct VulkanDevice {
    explicit VulkanDevice(const std::string& name);

    vk::raii::DeviceMemory allocate(const vk::MemoryRequirements& needs, MemoryPlace place) const;
    DeviceBuffer makeBuffer(uint64_t size, MemoryPlace place, VkBufferUsageFlags texelUsage = 0) const;

    vk::raii::CommandBuffer beginCommands() const;
    // Each is its own submission, and has finished on return.
    void submit(std::span<const vk::raii::CommandBuffer> commands) const;
    // Runs what `record` records, and makes the results visible to the host and to later commands.
    void runNow(const std::function<void(const vk::raii::CommandBuffer&)>& record) const;

    enum class FormatUse : uint8_t { Image, Buffer };
    vk::FormatFeatureFlags featuresOf(VkFormat format, FormatUse use) const;
    void requireFormat(VkFormat format, FormatUse use, vk::FormatFeatureFlags features,
                       std::string_view user) const;

    VulkanInstance instance;
    vk::raii::PhysicalDevice physical;
    GpuDevice description;
    Abilities abilities;
    uint32_t timestampBits = 0;
    vk::raii::Device logical = nullptr;
    vk::raii::Queue queue = nullptr;
    vk::raii::CommandPool commandPool = nullptr;
};

// Everything after it sees everything before it.
void recordFullBarrier(const vk::raii::CommandBuffer& commands);

} // namespace reticle
