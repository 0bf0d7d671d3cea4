// Barriers and events. Their layout changes are followed at all times, since a capture must know each
// image's layout to read it.
#include "capture/layer/commands/command_hooks.h"

namespace reticle::layer {
namespace {

struct BarrierImage {
    VkImage handle;
    VkImageSubresourceRange range;
    bool discards;
};

template <class BufferBarrier, class ImageBarrier>
void noteBarrier(Recording& recording, bool isGlobal, std::span<const BufferBarrier> bufferBarriers,
                 std::span<const ImageBarrier> imageBarriers) {
    const std::span<VkBuffer> buffers = recording.reserve<VkBuffer>(bufferBarriers.size());
    std::ranges::transform(bufferBarriers, buffers.begin(), &BufferBarrier::buffer);
    const std::span<BarrierImage> images = recording.reserve<BarrierImage>(imageBarriers.size());
    for (size_t i = 0; i < images.size(); ++i) {
        const ImageBarrier& given = imageBarriers[i];
        // Equal layouts mean no change, and then need not be the image's own.
        const bool changesLayout = given.oldLayout != given.newLayout;
        images[i] = {given.image, given.subresourceRange,
                     changesLayout && given.oldLayout == VK_IMAGE_LAYOUT_UNDEFINED};
        if (changesLayout || given.srcQueueFamilyIndex != given.dstQueueFamilyIndex)
            recording.layoutChanges.push_back({given.image, given.subresourceRange, given.oldLayout,
                                               given.newLayout, given.srcQueueFamilyIndex,
                                               given.dstQueueFamilyIndex});
    }
    recording.add([=](Playback& playback) {
        std::vector<VkImage> handles;
        for (const BarrierImage& image : images) {
            handles.push_back(image.handle);
            if (const auto object = playback.device.images.find(image.handle);
                object && image.discards && object->isWhole(image.range))
                playback.resources.discard(*object);
        }
        playback.describe("buffers, images", buffers, std::span(handles));
        playback.emitBarrier(isGlobal ? std::span<VkBuffer>() : buffers,
                             isGlobal ? std::span<VkImage>() : std::span(handles));
    });
}

void noteFirstBarrier(Recording& recording, uint32_t memoryCount, const VkMemoryBarrier*,
                      uint32_t bufferCount, const VkBufferMemoryBarrier* buffers, uint32_t imageCount,
                      const VkImageMemoryBarrier* images) {
    noteBarrier(recording, memoryCount != 0, std::span(buffers, bufferCount), std::span(images, imageCount));
}

void noteDependency(Recording& recording, const VkDependencyInfo* info) {
    noteBarrier(recording, info->memoryBarrierCount != 0,
                std::span(info->pBufferMemoryBarriers, info->bufferMemoryBarrierCount),
                std::span(info->pImageMemoryBarriers, info->imageMemoryBarrierCount));
}

} // namespace

void addBarrierCommands(Hooks& hooks) {
    addCommand(hooks, RETICLE_VK(vkCmdPipelineBarrier),
               [](Recording& recording, auto, auto, auto, auto... barriers) {
                   noteFirstBarrier(recording, barriers...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdPipelineBarrier2, "KHR"), Calling<noteDependency>());
    addCommand(hooks, RETICLE_VK(vkCmdWaitEvents),
               [](Recording& recording, auto, auto, auto, auto, auto... barriers) {
                   noteFirstBarrier(recording, barriers...);
               });
    addCommand(hooks, RETICLE_VK(vkCmdWaitEvents2, "KHR"),
               [](Recording& recording, uint32_t count, auto, const VkDependencyInfo* infos) {
                   for (const VkDependencyInfo& info : std::span(infos, count))
                       noteDependency(recording, &info);
               });
    addListedCommand(hooks, RETICLE_VK(vkCmdSetEvent), "");
    addListedCommand(hooks, RETICLE_VK(vkCmdSetEvent2, "KHR"), "");
    addListedCommand(hooks, RETICLE_VK(vkCmdResetEvent), "");
    addListedCommand(hooks, RETICLE_VK(vkCmdResetEvent2, "KHR"), "");
}

} // namespace reticle::layer
