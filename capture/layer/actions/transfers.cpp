// Copies, blits, resolves, clears and fills.
#include "capture/layer/commands/command_hooks.h"
#include "frame/extents.h"

namespace reticle::layer {
namespace {

// The regions of the `2` commands are those of the first ones after a type and a pNext.
template <class Region, class Given>
std::span<const Region> keepRegions(Recording& recording, const Given* given, uint32_t count) {
    constexpr size_t header = std::is_same_v<Region, Given> ? 0 : sizeof(VkBaseInStructure);
    static_assert(sizeof(Given) - header - sizeof(Region) < alignof(Given));
    const std::span<Region> kept = recording.reserve<Region>(count);
    for (uint32_t i = 0; i < count; ++i)
        std::memcpy(&kept[i], reinterpret_cast<const std::byte*>(&given[i]) + header, sizeof(Region));
    return kept;
}

// Gives the resource of the plane that `part` names, and rewrites `part` in that resource's terms.
ResourceId usePart(Playback& playback, VkImage handle, VkImageSubresourceLayers& part, Usage usage) {
    const auto image = playback.device.images.require(handle);
    const uint32_t plane = planeOfAspect(part.aspectMask);
    part.aspectMask = aspectWithinPlane(part.aspectMask);
    if (part.layerCount == VK_REMAINING_ARRAY_LAYERS)
        part.layerCount = image->shape.layers - part.baseArrayLayer;
    return playback.resources.use(image, plane, usage);
}

// One call makes one command, unless its regions lie in different planes.
template <class Copy, class Region, class Resolve>
void playRegions(Playback& playback, Copy copy, std::span<const Region> regions, const Resolve& resolve) {
    for (Region region : regions) {
        const auto [from, to] = resolve(region);
        if (!copy.regions.empty() && (from != copy.from || to != copy.to)) {
            playback.emitChecked(copy);
            copy.regions.clear();
        }
        copy.from = from;
        copy.to = to;
        copy.regions.push_back(region);
    }
    if (!copy.regions.empty())
        playback.emitChecked(std::move(copy));
}

template <class Given>
void noteBufferCopy(Recording& recording, VkBuffer srcBuffer, VkBuffer dstBuffer, uint32_t count,
                    const Given* given) {
    recording.add([=, regions = keepRegions<VkBufferCopy>(recording, given, count)](Playback& playback) {
        RETICLE_DESCRIBE(playback, srcBuffer, dstBuffer, regions);
        playRegions(playback, CopyBuffer{}, regions, [&](const VkBufferCopy& region) {
            return std::pair{playback.use({srcBuffer, region.srcOffset, region.size}, Usage::Read).buffer,
                             playback.use({dstBuffer, region.dstOffset, region.size}, Usage::Write).buffer};
        });
    });
}

template <class Copy, class Given>
void noteImageCopy(Recording& recording, VkImage srcImage, VkImage dstImage, uint32_t regionCount,
                   const Given* given, [[maybe_unused]] VkFilter filter = VK_FILTER_NEAREST) {
    using Region = typename decltype(Copy::regions)::value_type;
    recording.add([=, regions = keepRegions<Region>(recording, given, regionCount)](Playback& playback) {
        RETICLE_DESCRIBE(playback, srcImage, dstImage, regionCount);
        Copy copy;
        if constexpr (std::is_same_v<Copy, BlitImage>)
            copy.filter = filter;
        playRegions(playback, copy, regions, [&](Region& region) {
            return std::pair{usePart(playback, srcImage, region.srcSubresource, Usage::Read),
                             usePart(playback, dstImage, region.dstSubresource, Usage::Write)};
        });
    });
}

// At least as many as the region spans in its buffer.
uint64_t bufferBytesOf(const ImageShape& shape, const VkBufferImageCopy& region) {
    const FormatInfo& format = formatInfo(shape.format);
    const auto blocks = [](uint64_t texels, uint32_t side) { return (texels + side - 1) / side; };
    const VkExtent3D& extent = region.imageExtent;
    const uint64_t rowBlocks = blocks(std::max(region.bufferRowLength, extent.width), format.blockWidth);
    const uint64_t sliceRows = blocks(std::max(region.bufferImageHeight, extent.height), format.blockHeight);
    const uint64_t slices = uint64_t{extent.depth} * region.imageSubresource.layerCount;
    const uint64_t rowsBefore = (slices - 1) * sliceRows + blocks(extent.height, format.blockHeight) - 1;
    return (rowsBefore * rowBlocks + blocks(extent.width, format.blockWidth)) *
           bufferTexelBytes(shape.format, region.imageSubresource.aspectMask);
}

template <class Given>
void noteBufferImageCopy(Recording& recording, VkBuffer buffer, VkImage image, bool isUpload,
                         uint32_t regionCount, const Given* given) {
    recording.add(
        [=, regions = keepRegions<VkBufferImageCopy>(recording, given, regionCount)](Playback& playback) {
            RETICLE_DESCRIBE(playback, buffer, image, regionCount);
            playRegions(playback, CopyBufferImage{}, regions, [&](VkBufferImageCopy& region) {
                const ResourceId texels =
                    usePart(playback, image, region.imageSubresource, isUpload ? Usage::Write : Usage::Read);
                const BufferSlice slice{buffer, region.bufferOffset,
                                        bufferBytesOf(playback.frame[texels].image.value(), region)};
                const ResourceId bytes = playback.use(slice, isUpload ? Usage::Read : Usage::Write).buffer;
                return isUpload ? std::pair{bytes, texels} : std::pair{texels, bytes};
            });
        });
}

void noteImageClear(Recording& recording, VkImage image, const VkClearValue& value, uint32_t rangeCount,
                    const VkImageSubresourceRange* given) {
    recording.add([=, ranges = recording.keep(given, rangeCount)](Playback& playback) {
        RETICLE_DESCRIBE(playback, image, rangeCount);
        const auto object = playback.device.images.require(image);
        for (const VkImageSubresourceRange& range : ranges) {
            const ImageView view{.image = playback.resources.use(
                                     object, 0, object->isWhole(range) ? Usage::Overwrite : Usage::Write),
                                 .type = object->shape.type == VK_IMAGE_TYPE_3D ? VK_IMAGE_VIEW_TYPE_3D
                                                                                : VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                 .aspect = range.aspectMask,
                                 .baseLevel = range.baseMipLevel,
                                 .levels = range.levelCount,
                                 .baseLayer = range.baseArrayLayer,
                                 .layers = range.layerCount};
            playback.emitChecked(ClearImage{view, clearTexel(value, object->shape.format)});
        }
    });
}

void noteBufferUpdate(Recording& recording, VkBuffer dstBuffer, VkDeviceSize dstOffset, VkDeviceSize dataSize,
                      const void* data) {
    recording.add(
        [=, bytes = recording.keep(static_cast<const std::byte*>(data), dataSize)](Playback& playback) {
            RETICLE_DESCRIBE(playback, dstBuffer, dstOffset, dataSize);
            const ResourceId buffer = playback.use({dstBuffer, dstOffset, dataSize}, Usage::Write).buffer;
            playback.emitChecked(WriteBuffer{buffer, dstOffset, Blob::copyOf(bytes)});
        });
}

void addFirstCopies(Hooks& hooks) {
    addCommand(hooks, RETICLE_VK(vkCmdCopyBuffer), Calling<noteBufferCopy<VkBufferCopy>>());
    addCommand(hooks, RETICLE_VK(vkCmdCopyImage),
               [](Recording& recording, VkImage from, auto, VkImage to, auto, auto... regions) {
                   noteImageCopy<CopyImage>(recording, from, to, regions...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdResolveImage),
               [](Recording& recording, VkImage from, auto, VkImage to, auto, auto... regions) {
                   noteImageCopy<ResolveImage>(recording, from, to, regions...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdBlitImage),
               [](Recording& recording, VkImage from, auto, VkImage to, auto, auto... regionsAndFilter) {
                   noteImageCopy<BlitImage>(recording, from, to, regionsAndFilter...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdCopyBufferToImage),
               [](Recording& recording, VkBuffer buffer, VkImage image, auto, auto... regions) {
                   noteBufferImageCopy(recording, buffer, image, true, regions...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdCopyImageToBuffer),
               [](Recording& recording, VkImage image, auto, VkBuffer buffer, auto... regions) {
                   noteBufferImageCopy(recording, buffer, image, false, regions...);
               });
}

void addSecondCopies(Hooks& hooks) {
    addCommand(hooks, RETICLE_VK(vkCmdCopyBuffer2, "KHR"), [](Recording& recording, const auto* info) {
        noteBufferCopy(recording, info->srcBuffer, info->dstBuffer, info->regionCount, info->pRegions);
    });
    addCommand(hooks, RETICLE_VK(vkCmdCopyImage2, "KHR"), [](Recording& recording, const auto* info) {
        noteImageCopy<CopyImage>(recording, info->srcImage, info->dstImage, info->regionCount,
                                 info->pRegions);
    });
    addCommand(hooks, RETICLE_VK(vkCmdResolveImage2, "KHR"), [](Recording& recording, const auto* info) {
        noteImageCopy<ResolveImage>(recording, info->srcImage, info->dstImage, info->regionCount,
                                    info->pRegions);
    });
    addCommand(hooks, RETICLE_VK(vkCmdBlitImage2, "KHR"), [](Recording& recording, const auto* info) {
        noteImageCopy<BlitImage>(recording, info->srcImage, info->dstImage, info->regionCount, info->pRegions,
                                 info->filter);
    });
    addCommand(hooks, RETICLE_VK(vkCmdCopyBufferToImage2, "KHR"), [](Recording& recording, const auto* info) {
        noteBufferImageCopy(recording, info->srcBuffer, info->dstImage, true, info->regionCount,
                            info->pRegions);
    });
    addCommand(hooks, RETICLE_VK(vkCmdCopyImageToBuffer2, "KHR"), [](Recording& recording, const auto* info) {
        noteBufferImageCopy(recording, info->dstBuffer, info->srcImage, false, info->regionCount,
                            info->pRegions);
    });
}

} // namespace

void addTransferCommands(Hooks& hooks) {
    addFirstCopies(hooks);
    addSecondCopies(hooks);
    addCommand(hooks, RETICLE_VK(vkCmdClearColorImage),
               [](Recording& recording, VkImage image, auto, const auto* color, auto... ranges) {
                   noteImageClear(recording, image, {.color = *color}, ranges...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdClearDepthStencilImage),
               [](Recording& recording, VkImage image, auto, const auto* value, auto... ranges) {
                   noteImageClear(recording, image, {.depthStencil = *value}, ranges...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdUpdateBuffer), Calling<noteBufferUpdate>());
    addPlainCommand(
        hooks, RETICLE_VK(vkCmdFillBuffer), "dstBuffer, dstOffset, size, data",
        [](Playback& playback, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, uint32_t word) {
            BufferRange range = playback.use({buffer, offset, size}, Usage::Write);
            range.size -= range.size % sizeof word;
            playback.emitChecked(FillBuffer{range, word});
        });
}

} // namespace reticle::layer
