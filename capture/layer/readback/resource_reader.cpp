#include "capture/layer/readback/resource_reader.h"

#include "frame/encoding/planes.h"
#include "frame/extents.h"

namespace reticle::layer {
namespace {

constexpr VkQueueFlags copyingQueues = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;

// An allocation's bytes, which are mapped for the while if the application has not mapped them.
class HostBytes {
public:
    HostBytes(Device& device, const MemoryObject& memory) : device_(device), memory_(memory) {
        start_ = memory.imported != nullptr ? memory.imported : memory.mapped;
        if (start_ != nullptr)
            return;
        if (memory.isMappedInPart)
            fail("unsupported", "only a part of its memory could be mapped");
        void* mapped = nullptr;
        requireSuccess(device,
                       device.vk.MapMemory(device.handle, memory.handle, 0, VK_WHOLE_SIZE, 0, &mapped),
                       "vkMapMemory");
        start_ = static_cast<const std::byte*>(mapped);
        isOwn_ = true;
    }
    HostBytes(const HostBytes&) = delete;
    ~HostBytes() {
        if (isOwn_)
            device_.vk.UnmapMemory(device_.handle, memory_.handle);
    }

    std::span<const std::byte> at(uint64_t offset, uint64_t size) const {
        if (offset > memory_.size || size > memory_.size - offset)
            fail("unsupported", "it reaches past the end of its memory");
        return {start_ + offset, size};
    }

private:
    const Device& device_;
    const MemoryObject& memory_;
    const std::byte* start_ = nullptr;
    bool isOwn_ = false;
};

bool holdsTexels(VkImageLayout layout) {
    return layout != VK_IMAGE_LAYOUT_UNDEFINED && layout != VK_IMAGE_LAYOUT_PREINITIALIZED;
}

VkImageAspectFlags copiedAspect(const ImageObject& image, uint32_t plane, VkImageAspectFlags aspect) {
    return planeCount(image.shape.format) > 1 ? aspectOfPlane(plane) : aspect;
}

// A region for each layer that is defined, since a subresource in no layout cannot be copied.
std::vector<VkBufferImageCopy> definedRegions(const ImageObject& image, uint32_t plane,
                                              const StagedImage& staged) {
    const ImageShape shape = planeShape(image.shape, plane);
    const FormatInfo& format = formatInfo(shape.format);
    std::vector<VkBufferImageCopy> regions;
    for (VkBufferImageCopy region : staged.regions) {
        VkImageSubresourceLayers& part = region.imageSubresource;
        const uint64_t layerBytes = levelLayout(shape, part.mipLevel).layerPitch / format.blockBytes *
                                    bufferTexelBytes(shape.format, part.aspectMask);
        part.aspectMask = copiedAspect(image, plane, part.aspectMask);
        part.layerCount = 0;
        // Neighbouring layers share a region, since one alone may not start at a multiple of four.
        for (uint32_t layer = 0; layer <= shape.layers; ++layer) {
            if (layer < shape.layers && holdsTexels(image.layoutOf(part.aspectMask, part.mipLevel, layer))) {
                ++part.layerCount;
                continue;
            }
            if (part.layerCount != 0)
                regions.push_back(region);
            region.bufferOffset += (part.layerCount + 1) * layerBytes;
            part.baseArrayLayer = layer + 1;
            part.layerCount = 0;
        }
    }
    return regions;
}

} // namespace

bool isReadByHost(const ImageObject& image) {
    const bool isColor =
        image.shape.format < VK_FORMAT_D16_UNORM || image.shape.format > VK_FORMAT_D32_SFLOAT_S8_UINT;
    return image.isLinear && image.memory && image.memory->isHostVisible() && isColor &&
           (image.flags & VK_IMAGE_CREATE_DISJOINT_BIT) == 0;
}

void inLayout(const Device& device, VkCommandBuffer commands, const ImageObject& image,
              VkImageAspectFlags aspects, VkImageLayout layout, const std::function<void()>& read) {
    constexpr VkAccessFlags anyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    std::vector<VkImageMemoryBarrier> barriers;
    const auto change = [&](VkImageAspectFlags aspect, uint32_t level, uint32_t layer) {
        if (const VkImageLayout now = image.layoutOf(aspect, level, layer); holdsTexels(now) && now != layout)
            barriers.push_back({VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                nullptr,
                                anyAccess,
                                anyAccess,
                                now,
                                layout,
                                VK_QUEUE_FAMILY_IGNORED,
                                VK_QUEUE_FAMILY_IGNORED,
                                image.handle,
                                {aspect, level, 1, layer, 1}});
    };
    for (uint32_t level = 0; level < image.shape.levels; ++level) {
        for (uint32_t layer = 0; layer < image.shape.layers; ++layer) {
            // Depth and stencil may change apart only on a device where they can differ.
            const VkImageLayout depth = image.layoutOf(VK_IMAGE_ASPECT_DEPTH_BIT, level, layer);
            const bool isApart = !std::has_single_bit(aspects) &&
                                 (depth != image.layoutOf(VK_IMAGE_ASPECT_STENCIL_BIT, level, layer) ||
                                  depth == VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL ||
                                  depth == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL);
            change(isApart ? +VK_IMAGE_ASPECT_DEPTH_BIT : aspects, level, layer);
            if (isApart)
                change(VK_IMAGE_ASPECT_STENCIL_BIT, level, layer);
        }
    }
    const auto apply = [&] {
        device.vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr,
                                     barriers.size(), barriers.data());
    };
    apply();
    read();
    for (VkImageMemoryBarrier& barrier : barriers)
        std::swap(barrier.oldLayout, barrier.newLayout);
    apply();
}

void ResourceReader::setCaller(QueueObject* queue, std::vector<VkSemaphore> waits) {
    caller_ = queue;
    callerWaits_ = std::move(waits);
}

QueueObject* ResourceReader::findQueue(VkQueueFlags anyOf, uint32_t family) const {
    const auto suits = [&](const QueueObject& queue) {
        return !queue.isBlocked && (device_.families.at(queue.family).queueFlags & anyOf) != 0 &&
               (family == VK_QUEUE_FAMILY_IGNORED || queue.family == family);
    };
    if (caller_ != nullptr && suits(*caller_))
        return caller_;
    for (const auto& queue : device_.queues)
        if (suits(*queue))
            return queue.get();
    return nullptr;
}

QueueObject& ResourceReader::queueFor(const ImageObject& image, VkQueueFlags anyOf) const {
    if (!image.isCopyable)
        fail("unsupported", "it is transient, shared or protected, or its format allows no copy");
    if (image.isInTransit || (image.isOfSwapchain && !image.isAcquired))
        fail("unsupported", "it belongs to no queue of the application just then");
    QueueObject* const queue = findQueue(anyOf, image.isExclusive ? image.family : VK_QUEUE_FAMILY_IGNORED);
    if (queue == nullptr)
        fail("unsupported", "no queue that could copy it is free");
    return *queue;
}

// Memory that is not cached is very slow for the host to read, and memory that is not coherent may be stale.
bool ResourceReader::readsByCopy(const BufferObject& buffer) const {
    if (!buffer.memory || !buffer.memory->isHostVisible())
        return true;
    constexpr VkMemoryPropertyFlags fast =
        VK_MEMORY_PROPERTY_HOST_CACHED_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const bool isFast = buffer.memory->imported != nullptr ||
                        ((buffer.memory->properties & fast) == fast && !buffer.memory->isMappedInPart);
    return !isFast && buffer.isCopyable && !device_.isStuck && findQueue(copyingQueues) != nullptr;
}

void ResourceReader::look(const BufferObject& buffer, uint64_t offset, uint64_t size,
                          const std::function<void(std::span<const std::byte>)>& visit) {
    if (readsByCopy(buffer))
        visit(read(buffer, offset, size));
    else
        visit(HostBytes(device_, *buffer.memory).at(buffer.offset + offset, size));
}

Bytes ResourceReader::read(const BufferObject& buffer, uint64_t offset, uint64_t size) {
    if (!readsByCopy(buffer)) {
        const HostBytes memory(device_, *buffer.memory);
        const std::span<const std::byte> bytes = memory.at(buffer.offset + offset, size);
        return {bytes.begin(), bytes.end()};
    }
    QueueObject* const queue = findQueue(copyingQueues);
    if (!buffer.isCopyable || queue == nullptr)
        fail("unsupported", "{}",
             buffer.isCopyable ? "no queue that could copy it is free" : "it allows no copy");
    Bytes bytes;
    bytes.reserve(size);
    while (bytes.size() < size) {
        const VkBufferCopy region{offset + bytes.size(), 0,
                                  std::min<uint64_t>(size - bytes.size(), 64 << 20)};
        const OwnCommands::Staging& staging = commands_.staging(region.size, queue->family);
        commands_.run(*queue, VK_NULL_HANDLE, [&](VkCommandBuffer commands) {
            device_.vk.CmdCopyBuffer(commands, buffer.handle, staging.buffer.handle, 1, &region);
        });
        bytes.insert(bytes.end(), staging.bytes.begin(), staging.bytes.begin() + region.size);
    }
    return bytes;
}

Bytes ResourceReader::readLinear(const ImageObject& image, uint32_t plane) {
    const ImageShape shape = planeShape(image.shape, plane);
    const HostBytes memory(device_, *image.memory);
    Bytes texels;
    texels.reserve(byteSize(shape));
    for (uint32_t level = 0; level < shape.levels; ++level) {
        const LevelLayout tight = levelLayout(shape, level);
        for (uint32_t layer = 0; layer < shape.layers; ++layer) {
            const VkImageSubresource part{copiedAspect(image, plane, VK_IMAGE_ASPECT_COLOR_BIT), level,
                                          layer};
            VkSubresourceLayout stored{};
            device_.vk.GetImageSubresourceLayout(device_.handle, image.handle, &part, &stored);
            for (uint64_t slice = 0; slice < tight.depth; ++slice) {
                for (uint64_t row = 0; row < tight.slicePitch / tight.rowPitch; ++row) {
                    const auto bytes = memory.at(image.offset + stored.offset + slice * stored.depthPitch +
                                                     row * stored.rowPitch,
                                                 tight.rowPitch);
                    texels.insert(texels.end(), bytes.begin(), bytes.end());
                }
            }
        }
    }
    return texels;
}

Bytes ResourceReader::readByCopy(const ImageObject& image, uint32_t plane) {
    const ImageShape shape = planeShape(image.shape, plane);
    const StagedImage staged = stagingOf(shape);
    const std::vector<VkBufferImageCopy> regions = definedRegions(image, plane, staged);
    if (regions.empty())
        return {};
    const bool isUnaligned =
        std::ranges::any_of(regions, [](const auto& each) { return each.bufferOffset % 4 != 0; });
    QueueObject& queue = queueFor(image, staged.isSplit ? +VK_QUEUE_GRAPHICS_BIT
                                         : isUnaligned  ? VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT
                                                        : copyingQueues);
    const OwnCommands::Staging& staging = commands_.staging(staged.size, queue.family);
    std::ranges::fill(staging.bytes.first(staged.size), std::byte{});
    // The presentation engine may still be reading a swapchain's image.
    const bool mustWait = image.isOfSwapchain && std::ranges::count(callerWaits_, image.acquiredWith) != 0;
    const bool isDisjoint = (image.flags & VK_IMAGE_CREATE_DISJOINT_BIT) != 0;
    constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    commands_.run(queue, mustWait ? image.acquiredWith : VK_NULL_HANDLE, [&](VkCommandBuffer commands) {
        inLayout(device_, commands, image, isDisjoint ? aspectOfPlane(plane) : aspectsOf(shape.format),
                 layout, [&] {
                     device_.vk.CmdCopyImageToBuffer(commands, image.handle, layout, staging.buffer.handle,
                                                     regions.size(), regions.data());
                 });
    });
    const std::span<const std::byte> bytes = staging.bytes.first(staged.size);
    return staged.isSplit ? joinPlanes(shape, bytes) : Bytes(bytes.begin(), bytes.end());
}

Bytes ResourceReader::read(const ImageObject& image, uint32_t plane) {
    if (isReadByHost(image))
        return readLinear(image, plane);
    if (image.shape.samples == 1)
        return readByCopy(image, plane);
    if (std::ranges::none_of(image.layouts, holdsTexels))
        return {};
    return readSamples(device_, commands_, queueFor(image, VK_QUEUE_COMPUTE_BIT), image);
}

} // namespace reticle::layer
