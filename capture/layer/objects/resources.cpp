// Creating buffers and images, with the usage that lets a capture read them.
#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"

namespace reticle::layer {
namespace {

// The application's structures are read-only, so those that lead to the usage are copied.
class CopyableBufferInfo {
public:
    explicit CopyableBufferInfo(const VkBufferCreateInfo& asked) : info(asked) {
        const auto* usage2 = findInChain<newer::Flags2>(asked.pNext, newer::bufferUsage2Type);
        if (usage2 == nullptr) {
            info.usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
            return;
        }
        const void** link = &info.pNext;
        if (static_cast<const VkBaseInStructure*>(*link)->sType == external_.sType) {
            external_ = *static_cast<const VkExternalMemoryBufferCreateInfo*>(*link);
            *link = &external_;
            link = &external_.pNext;
        }
        if (*link == usage2) {
            usage2_ = {usage2->sType, usage2->pNext, usage2->flags | VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
            *link = &usage2_;
        } else {
            isCopyable = (usage2->flags & VK_BUFFER_USAGE_TRANSFER_SRC_BIT) != 0;
        }
    }
    CopyableBufferInfo(const CopyableBufferInfo&) = delete;

    VkBufferCreateInfo info;
    bool isCopyable = true;

private:
    VkExternalMemoryBufferCreateInfo external_{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO};
    newer::Flags2 usage2_{};
};

VkResult createBuffer(Device& device, PFN_vkCreateBuffer next, VkDevice handle,
                      const VkBufferCreateInfo* info, const VkAllocationCallbacks* allocator,
                      VkBuffer* made) {
    const CopyableBufferInfo changed(*info);
    const VkResult result = next(handle, &changed.info, allocator, made);
    if (result != VK_SUCCESS)
        return result;
    shielded([&] {
        auto buffer = std::make_shared<BufferObject>();
        buffer->handle = *made;
        buffer->size = info->size;
        buffer->isSparse = (info->flags & VK_BUFFER_CREATE_SPARSE_BINDING_BIT) != 0;
        buffer->isCopyable = changed.isCopyable && (info->flags & VK_BUFFER_CREATE_PROTECTED_BIT) == 0;
        device.buffers.add(*made, buffer);
    });
    return result;
}

bool supportsImage(const Device& device, const VkImageCreateInfo& info) {
    VkImageFormatProperties most{};
    return RETICLE_NEXT(*device.instance, vkGetPhysicalDeviceImageFormatProperties)(
               device.physical, info.format, info.imageType, info.tiling, info.usage, info.flags, &most) ==
               VK_SUCCESS &&
           (most.sampleCounts & info.samples) != 0 && info.mipLevels <= most.maxMipLevels &&
           info.arrayLayers <= most.maxArrayLayers && info.extent.width <= most.maxExtent.width &&
           info.extent.height <= most.maxExtent.height && info.extent.depth <= most.maxExtent.depth;
}

// A multisampled image is read by a shader, and any other by a copy.
VkImageUsageFlags usageForReading(const VkImageCreateInfo& info) {
    return info.samples == VK_SAMPLE_COUNT_1_BIT ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT
                                                 : VK_IMAGE_USAGE_SAMPLED_BIT;
}

const VkImageStencilUsageCreateInfo* stencilUsageOf(const VkImageCreateInfo& info) {
    return findInChain<VkImageStencilUsageCreateInfo>(info.pNext,
                                                      VK_STRUCTURE_TYPE_IMAGE_STENCIL_USAGE_CREATE_INFO);
}

VkImageCreateInfo readableImageInfo(const Device& device, const VkImageCreateInfo& asked) {
    VkImageCreateInfo info = asked;
    info.usage |= usageForReading(asked);
    const auto* external = findInChain<VkExternalMemoryImageCreateInfo>(
        asked.pNext, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
    // A shared image must match its twin elsewhere, and a transient one may have no other use.
    const bool isFixed = (external != nullptr && external->handleTypes != 0) ||
                         asked.tiling > VK_IMAGE_TILING_LINEAR || stencilUsageOf(asked) != nullptr ||
                         (asked.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0;
    return info.usage == asked.usage || isFixed || !supportsImage(device, info) ? asked : info;
}

VkResult createImage(Device& device, PFN_vkCreateImage next, VkDevice handle, const VkImageCreateInfo* asked,
                     const VkAllocationCallbacks* allocator, VkImage* made) {
    const VkImageCreateInfo info = readableImageInfo(device, *asked);
    const VkResult result = next(handle, &info, allocator, made);
    if (result != VK_SUCCESS)
        return result;
    shielded([&] {
        auto image = std::make_shared<ImageObject>();
        image->handle = *made;
        image->shape = {info.imageType,    info.format,    info.extent.width, info.extent.height,
                        info.extent.depth, info.mipLevels, info.arrayLayers,  info.samples};
        image->flags = info.flags;
        image->askedUsage = asked->usage;
        image->usage = info.usage;
        image->isLinear = info.tiling == VK_IMAGE_TILING_LINEAR;
        image->isExclusive = info.sharingMode == VK_SHARING_MODE_EXCLUSIVE;
        image->isSparse = (info.flags & VK_IMAGE_CREATE_SPARSE_BINDING_BIT) != 0;
        const auto* stencil = stencilUsageOf(info);
        const VkImageUsageFlags ofAllAspects =
            info.usage & (stencil != nullptr ? stencil->stencilUsage : ~0U);
        image->isCopyable =
            (ofAllAspects & usageForReading(info)) != 0 && (info.flags & VK_IMAGE_CREATE_PROTECTED_BIT) == 0;
        image->setFirstLayout(info.initialLayout);
        device.images.add(*made, image);
    });
    return result;
}

VkDeviceAddress getBufferAddress(Device& device, PFN_vkGetBufferDeviceAddress next, VkDevice handle,
                                 const VkBufferDeviceAddressInfo* info) {
    const VkDeviceAddress address = next(handle, info);
    if (const auto buffer = device.buffers.find(info->buffer))
        buffer->address = address;
    return address;
}

template <class Table, class Handle>
void forgetResource(Device& device, Table& table, Handle handle) {
    const std::scoped_lock lock(device.mutex);
    if (const auto resource = table.remove(handle))
        resource->isDestroyed = true;
}

void noteHostCopy(Device& device, VkImage image) {
    const std::scoped_lock lock(device.mutex);
    ++device.images.require(image)->hostCopies;
}

void noteHostTransitions(Device& device, uint32_t count,
                         const newer::HostImageLayoutTransitionInfo* changes) {
    const std::scoped_lock lock(device.mutex);
    for (const auto& change : std::span(changes, count))
        device.images.require(change.image)
            ->apply({change.image, change.subresourceRange, change.oldLayout, change.newLayout},
                    VK_QUEUE_FAMILY_IGNORED);
}

// These must answer for the resource that the layer will create.
void addRequirementHooks(Hooks& hooks) {
    hooks.instead(RETICLE_VK(vkGetDeviceBufferMemoryRequirements, "KHR"),
                  [](Device&, auto next, VkDevice handle, const auto* asked, auto* requirements) {
                      const CopyableBufferInfo changed(*asked->pCreateInfo);
                      const VkDeviceBufferMemoryRequirements query{asked->sType, asked->pNext, &changed.info};
                      next(handle, &query, requirements);
                  });
    const auto forImage = [](Device& device, auto next, VkDevice handle, const auto* asked, auto... answer) {
        const VkImageCreateInfo info = readableImageInfo(device, *asked->pCreateInfo);
        const VkDeviceImageMemoryRequirements query{asked->sType, asked->pNext, &info, asked->planeAspect};
        next(handle, &query, answer...);
    };
    hooks.instead(RETICLE_VK(vkGetDeviceImageMemoryRequirements, "KHR"), forImage);
    hooks.instead(RETICLE_VK(vkGetDeviceImageSparseMemoryRequirements, "KHR"), forImage);
}

} // namespace

void addResourceHooks(Hooks& hooks) {
    hooks.instead(RETICLE_VK(vkCreateBuffer), Calling<createBuffer>());
    hooks.instead(RETICLE_VK(vkCreateImage), Calling<createImage>());
    hooks.before(RETICLE_VK(vkDestroyBuffer), [](Device& device, VkBuffer buffer, auto) {
        forgetResource(device, device.buffers, buffer);
    });
    hooks.before(RETICLE_VK(vkDestroyImage),
                 [](Device& device, VkImage image, auto) { forgetResource(device, device.images, image); });
    hooks.instead(RETICLE_VK(vkGetBufferDeviceAddress, "KHR", "EXT"), Calling<getBufferAddress>());
    addRequirementHooks(hooks);

    const auto hostCopy = [](Device& device, const auto* info) { noteHostCopy(device, info->dstImage); };
    hooks.after(RETICLE_NEWER_VK(vkCopyMemoryToImage, "EXT"), hostCopy);
    hooks.after(RETICLE_NEWER_VK(vkCopyImageToImage, "EXT"), hostCopy);
    hooks.after(RETICLE_NEWER_VK(vkTransitionImageLayout, "EXT"), Calling<noteHostTransitions>());
}

} // namespace reticle::layer
