// Memory, and the buffers, images and views that lie in it. What changes in them is guarded by Device::mutex.
#pragma once

#include "base/texel/sampler.h"
#include "capture/layer/objects/object_table.h"
#include "frame/resource.h"

namespace reticle::layer {

struct MemoryObject : Tracked {
    VkDeviceMemory handle = VK_NULL_HANDLE;
    uint64_t size = 0;
    VkMemoryPropertyFlags properties = 0;
    std::byte* imported = nullptr; // The host's own memory, which it writes without mapping.
    bool isShared = false;         // With another process or API.
    std::byte* mapped = nullptr;   // The start of the allocation, while all of it is mapped.
    bool isMappedInPart = false;
    bool wasMapped = false;
    bool isFreed = false;

    bool isHostVisible() const {
        return imported != nullptr || (properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
    }
    bool hostMayWrite() const { return imported != nullptr || wasMapped; }
};

struct ResourceObject : Tracked {
    std::shared_ptr<MemoryObject> memory;
    uint64_t offset = 0; // In the memory.
    uint64_t size = 0;
    bool isSparse = false;
    bool isCopyable = false; // It has transfer usage and is not protected.
    bool isDestroyed = false;

    bool isBacked() const { return !isDestroyed && (isSparse || (memory && !memory->isFreed)); }
};

struct BufferObject : ResourceObject {
    VkBuffer handle = VK_NULL_HANDLE;
    std::atomic<uint64_t> address = 0; // Once the application has asked for it.
};

struct LayoutChange {
    VkImage image = VK_NULL_HANDLE;
    VkImageSubresourceRange range{};
    VkImageLayout from = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout to = VK_IMAGE_LAYOUT_UNDEFINED;
    uint32_t fromFamily = VK_QUEUE_FAMILY_IGNORED;
    uint32_t toFamily = VK_QUEUE_FAMILY_IGNORED;
};

struct ImageObject : ResourceObject {
    VkImage handle = VK_NULL_HANDLE;
    ImageShape shape;
    VkImageCreateFlags flags = 0;
    VkImageUsageFlags askedUsage = 0;
    VkImageUsageFlags usage = 0; // With what the layer added.
    bool isLinear = false;
    bool isExclusive = true;

    // As they will be when the submitted work that can run has run.
    std::vector<VkImageLayout> layouts;
    uint32_t family = VK_QUEUE_FAMILY_IGNORED; // That last changed its layout.
    bool isInTransit = false;                  // Released to a queue family that has not yet acquired it.
    uint64_t initializedAt = 0;                // When it last left the undefined layout, among object ids.
    uint64_t hostCopies = 0;

    bool isOfSwapchain = false;
    bool isOpaque = false;
    bool isAcquired = false;
    VkSemaphore acquiredWith = VK_NULL_HANDLE;

    bool isBacked() const { return isOfSwapchain ? !isDestroyed : ResourceObject::isBacked(); }
    void setFirstLayout(VkImageLayout layout);
    VkImageLayout layoutOf(VkImageAspectFlags aspect, uint32_t level, uint32_t layer) const;
    void apply(const LayoutChange& change, uint32_t queueFamily);
    bool isWhole(const VkImageSubresourceRange& range) const;
};

struct ImageViewObject : Tracked {
    std::shared_ptr<ImageObject> image;
    ImageView view; // With no resource, and with its levels and layers spelled out.

    VkImageSubresourceRange range(VkImageAspectFlags aspects) const {
        return {aspects, view.baseLevel, view.levels, view.baseLayer, view.layers};
    }
};

struct BufferViewObject : Tracked {
    std::shared_ptr<BufferObject> buffer;
    BufferRange range; // With no resource.
};

struct SamplerObject : Tracked {
    Sampler sampler;
    const char* unsupported = nullptr; // What it does that `sampler` cannot say.
    bool isNonSeamless = false;
};

struct SwapchainObject : Tracked {
    ImageObject prototype;
    std::vector<std::shared_ptr<ImageObject>> images;
};

struct QueryPoolObject : Tracked {
    uint32_t valuesPerQuery = 1;
};

// A multi-planar image is recorded as one image for each plane. Any other has one plane: itself.
uint32_t planeCount(VkFormat format);
ImageShape planeShape(const ImageShape& shape, uint32_t plane);
// 0 for the aspects that are not planes.
uint32_t planeOfAspect(VkImageAspectFlags aspect);
VkImageAspectFlags aspectOfPlane(uint32_t plane);
// Colour for a plane, and otherwise the same.
VkImageAspectFlags aspectWithinPlane(VkImageAspectFlags aspect);

} // namespace reticle::layer
