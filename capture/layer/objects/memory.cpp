// Allocating, mapping and binding memory.
#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"

namespace reticle::layer {
namespace {

void noteMemory(Device& device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks*,
                const VkDeviceMemory* made) {
    auto memory = std::make_shared<MemoryObject>();
    memory->handle = *made;
    memory->size = info->allocationSize;
    memory->properties = device.memoryTypes.memoryTypes[info->memoryTypeIndex].propertyFlags;
    const auto* host = findInChain<VkImportMemoryHostPointerInfoEXT>(
        info->pNext, VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT);
    if (host != nullptr && host->handleType != 0)
        memory->imported = static_cast<std::byte*>(host->pHostPointer);
    memory->isShared = findInChain(info->pNext, VK_STRUCTURE_TYPE_IMPORT_MEMORY_FD_INFO_KHR) != nullptr;
    device.memories.add(*made, memory);
}

// All of the allocation is mapped, whatever part the application asks for, so that the layer can read any of
// it: memory cannot be mapped twice.
template <class Map>
VkResult mapWhole(Device& device, VkDeviceMemory handle, uint64_t offset, uint64_t size, void** data,
                  const Map& map) {
    const std::shared_ptr<MemoryObject> memory = device.memories.find(handle);
    if (!memory)
        return map(offset, size, data);
    const std::scoped_lock lock(device.mutex);
    memory->wasMapped = true;
    if (void* whole = nullptr; map(0, VK_WHOLE_SIZE, &whole) == VK_SUCCESS) {
        memory->mapped = static_cast<std::byte*>(whole);
        *data = memory->mapped + offset;
        return VK_SUCCESS;
    }
    const VkResult result = map(offset, size, data);
    memory->isMappedInPart = result == VK_SUCCESS;
    return result;
}

VkResult mapMemory(Device& device, PFN_vkMapMemory next, VkDevice handle, VkDeviceMemory memory,
                   VkDeviceSize offset, VkDeviceSize size, VkMemoryMapFlags flags, void** data) {
    return mapWhole(device, memory, offset, size, data, [&](uint64_t first, uint64_t length, void** place) {
        return next(handle, memory, first, length, flags, place);
    });
}

VkResult mapMemory2(Device& device, newer::PFN_vkMapMemory2 next, VkDevice handle,
                    const newer::MemoryMapInfo* info, void** data) {
    return mapWhole(device, info->memory, info->offset, info->size, data,
                    [&](uint64_t first, uint64_t length, void** place) {
                        newer::MemoryMapInfo changed = *info;
                        changed.offset = first;
                        changed.size = length;
                        return next(handle, &changed, place);
                    });
}

// The lock lasts until the driver has unmapped it, or a capture might map it again too early.
std::unique_lock<std::mutex> noteUnmapping(Device& device, VkDeviceMemory handle) {
    std::unique_lock lock(device.mutex);
    if (const auto memory = device.memories.find(handle)) {
        memory->mapped = nullptr;
        memory->isMappedInPart = false;
    }
    return lock;
}

void place(Device& device, ResourceObject& resource, VkDeviceMemory memory, uint64_t offset) {
    resource.memory = device.memories.find(memory);
    resource.offset = offset;
    ++device.bindCount;
}

void noteBufferMemory(Device& device, VkBuffer handle, VkDeviceMemory memory, VkDeviceSize offset) {
    const std::scoped_lock lock(device.mutex);
    place(device, *device.buffers.require(handle), memory, offset);
}

void noteImageMemory(Device& device, VkImage handle, VkDeviceMemory memory, VkDeviceSize offset) {
    const std::shared_ptr<ImageObject> image = device.images.require(handle);
    VkMemoryRequirements requirements{};
    if ((image->flags & VK_IMAGE_CREATE_DISJOINT_BIT) == 0)
        device.vk.GetImageMemoryRequirements(device.handle, handle, &requirements);
    const std::scoped_lock lock(device.mutex);
    image->size = requirements.size;
    place(device, *image, memory, offset);
}

} // namespace

void addMemoryHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkAllocateMemory), Calling<noteMemory>());
    hooks.before(RETICLE_VK(vkFreeMemory), [](Device& device, VkDeviceMemory handle, auto) {
        const std::scoped_lock lock(device.mutex);
        if (const auto memory = device.memories.remove(handle))
            memory->isFreed = true;
    });
    hooks.instead(RETICLE_VK(vkMapMemory), Calling<mapMemory>());
    hooks.instead(RETICLE_NEWER_VK(vkMapMemory2, "KHR"), Calling<mapMemory2>());
    hooks.instead(RETICLE_VK(vkUnmapMemory),
                  [](Device& device, auto next, VkDevice handle, VkDeviceMemory memory) {
                      const auto lock = noteUnmapping(device, memory);
                      next(handle, memory);
                  });
    hooks.instead(RETICLE_NEWER_VK(vkUnmapMemory2, "KHR"),
                  [](Device& device, auto next, VkDevice handle, const newer::MemoryUnmapInfo* info) {
                      const auto lock = noteUnmapping(device, info->memory);
                      return next(handle, info);
                  });

    hooks.after(RETICLE_VK(vkBindBufferMemory), Calling<noteBufferMemory>());
    hooks.after(RETICLE_VK(vkBindImageMemory), Calling<noteImageMemory>());
    hooks.after(RETICLE_VK(vkBindBufferMemory2, "KHR"),
                [](Device& device, uint32_t count, const auto* binds) {
                    for (const VkBindBufferMemoryInfo& bind : std::span(binds, count))
                        noteBufferMemory(device, bind.buffer, bind.memory, bind.memoryOffset);
                });
    hooks.after(RETICLE_VK(vkBindImageMemory2, "KHR"), [](Device& device, uint32_t count, const auto* binds) {
        for (const VkBindImageMemoryInfo& bind : std::span(binds, count))
            noteImageMemory(device, bind.image, bind.memory, bind.memoryOffset);
    });
}

} // namespace reticle::layer
