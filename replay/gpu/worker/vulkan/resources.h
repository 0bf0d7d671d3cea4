// The frame's buffers and images on the device. Their memory is reused from one frame to the next, and one
// that nothing wrote is not uploaded again.
#pragma once

#include "replay/gpu/worker/prepare/usage.h"
#include "replay/gpu/worker/vulkan/device.h"
#include "replay/gpu/worker/vulkan/executor.h"

namespace reticle {

class DeviceResources {
public:
    explicit DeviceResources(const VulkanDevice& device) : device_(device) {}

    // Makes what the frame uses, and frees what it does not have. The frame must outlive the calls that
    // follow.
    void adopt(const Frame& frame);
    // Gives every resource its first contents, for one run.
    void restore();
    void read(ResourceId id, const ContentsSink& sink);

    vk::Buffer buffer(ResourceId id) const { return *slots_.at(id.index).value().buffer.buffer; }
    vk::Image image(ResourceId id) const { return *slots_.at(id.index).value().image; }

private:
    struct Recipe {
        uint64_t size = 0;
        std::optional<ImageShape> shape;
        VkImageUsageFlags usage = 0;
        VkImageCreateFlags flags = 0;
        VkBufferUsageFlags texelUsage = 0;

        bool serves(const Recipe& wanted) const;
    };

    struct Slot {
        Recipe recipe;
        std::optional<uint64_t> holds; // The identity of the blob that it is known to equal.
        bool isUsed = false;           // A replay that stops early leaves the rest for the next.
        bool isWritten = false;
        DeviceBuffer buffer; // Of an image, only the memory.
        vk::raii::Image image = nullptr;
    };

    Slot make(const Recipe& recipe, const std::string& label) const;
    void upload(const Resource& resource, const Slot& slot);
    std::span<std::byte> staging(uint64_t size);

    const VulkanDevice& device_;
    const Frame* frame_ = nullptr;
    std::vector<std::optional<Slot>> slots_; // By resource index.
    DeviceBuffer staging_;
};

// The whole of these levels and layers, to a texel of the image's own format.
void recordClear(const vk::raii::CommandBuffer& commands, vk::Image image, VkFormat format,
                 const VkImageSubresourceRange& range, const Texel& value);
vk::ClearValue clearValueOf(VkFormat format, const Texel& value);

} // namespace reticle
