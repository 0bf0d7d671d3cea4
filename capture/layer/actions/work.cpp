// Draws and dispatches.
#include "capture/layer/flatten/work.h"
#include "capture/layer/commands/command_hooks.h"
#include "frame/extents.h"

namespace reticle::layer {
namespace {

void drawVertices(Playback& playback, uint32_t count, uint32_t instances, uint32_t first,
                  uint32_t firstInstance) {
    playDraw(playback,
             {.count = count, .first = first, .instances = instances, .firstInstance = firstInstance}, false);
}

void drawIndices(Playback& playback, uint32_t count, uint32_t instances, uint32_t first, int32_t vertexOffset,
                 uint32_t firstInstance) {
    playDraw(playback,
             {.count = count,
              .first = first,
              .vertexOffset = vertexOffset,
              .instances = instances,
              .firstInstance = firstInstance},
             true);
}

template <bool IsIndexed>
void drawCounted(Playback& playback, VkBuffer buffer, VkDeviceSize offset, VkBuffer countBuffer,
                 VkDeviceSize countOffset, uint32_t count, uint32_t stride) {
    IndirectDraws draws{playback.use({buffer, offset}, Usage::Read), count, count > 1 ? stride : 0};
    if (countBuffer != VK_NULL_HANDLE) {
        draws.countBuffer = playback.use({countBuffer, countOffset, sizeof(uint32_t)}, Usage::Read);
        // The most may be far more than the buffer holds, as long as the real count is not.
        const uint64_t spare =
            draws.arguments.size - std::min<uint64_t>(draws.arguments.size, indirectBytes(IsIndexed));
        draws.count = std::min<uint64_t>(count, spare / indirectStride(draws, IsIndexed) + 1);
    }
    playDraw(playback, {.indirect = draws}, IsIndexed);
}

template <bool IsIndexed>
void drawIndirect(Playback& playback, VkBuffer buffer, VkDeviceSize offset, uint32_t count, uint32_t stride) {
    drawCounted<IsIndexed>(playback, buffer, offset, VK_NULL_HANDLE, 0, count, stride);
}

template <class Item>
std::span<Item> keepStrided(Recording& recording, const Item* items, uint32_t count, uint32_t stride,
                            size_t bytes) {
    const std::span<Item> kept = recording.reserve<Item>(count);
    for (size_t i = 0; i < count; ++i)
        std::memcpy(&kept[i], reinterpret_cast<const std::byte*>(items) + i * stride, bytes);
    return kept;
}

void noteDrawIndices(Playback& playback, uint32_t drawCount) {
    if (drawCount > 1 && playback.pipelines.useOf(playback.bound.graphics.pipeline).usesDrawIndex)
        playback.unsupported("a multi-draw is recorded as separate draws, in which gl_DrawID is 0");
}

void noteMultiDraw(Recording& recording, uint32_t drawCount, const VkMultiDrawInfoEXT* given,
                   uint32_t instanceCount, uint32_t firstInstance, uint32_t stride) {
    recording.add(
        [=, draws = keepStrided(recording, given, drawCount, stride, sizeof *given)](Playback& playback) {
            RETICLE_DESCRIBE(playback, drawCount, instanceCount, firstInstance);
            noteDrawIndices(playback, drawCount);
            for (const VkMultiDrawInfoEXT& draw : draws)
                drawVertices(playback, draw.vertexCount, instanceCount, draw.firstVertex, firstInstance);
        });
}

void noteIndexedMultiDraw(Recording& recording, uint32_t drawCount, const VkMultiDrawIndexedInfoEXT* given,
                          uint32_t instanceCount, uint32_t firstInstance, uint32_t stride,
                          const int32_t* offset) {
    const auto draws =
        keepStrided(recording, given, drawCount, stride,
                    offset != nullptr ? offsetof(VkMultiDrawIndexedInfoEXT, vertexOffset) : sizeof *given);
    for (size_t i = 0; offset != nullptr && i < draws.size(); ++i)
        draws[i].vertexOffset = *offset;
    recording.add([=](Playback& playback) {
        RETICLE_DESCRIBE(playback, drawCount, instanceCount, firstInstance);
        noteDrawIndices(playback, drawCount);
        for (const VkMultiDrawIndexedInfoEXT& draw : draws)
            drawIndices(playback, draw.indexCount, instanceCount, draw.firstIndex, draw.vertexOffset,
                        firstInstance);
    });
}

} // namespace

void addWorkCommands(Hooks& hooks) {
    addPlainCommand(hooks, RETICLE_VK(vkCmdDraw), "vertexCount, instanceCount, firstVertex, firstInstance",
                    Calling<drawVertices>());
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawIndexed),
                    "indexCount, instanceCount, firstIndex, vertexOffset, firstInstance",
                    Calling<drawIndices>());
    const char* const indirect = "buffer, offset, drawCount, stride";
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawIndirect), indirect, Calling<drawIndirect<false>>());
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawIndexedIndirect), indirect, Calling<drawIndirect<true>>());
    const char* const counted = "buffer, offset, countBuffer, countBufferOffset, maxDrawCount, stride";
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawIndirectCount, "KHR", "AMD"), counted,
                    Calling<drawCounted<false>>());
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawIndexedIndirectCount, "KHR", "AMD"), counted,
                    Calling<drawCounted<true>>());
    addCommand(hooks, RETICLE_VK(vkCmdDrawMultiEXT), Calling<noteMultiDraw>());
    addCommand(hooks, RETICLE_VK(vkCmdDrawMultiIndexedEXT), Calling<noteIndexedMultiDraw>());

    addPlainCommand(
        hooks, RETICLE_VK(vkCmdDispatch), "groupCountX, groupCountY, groupCountZ",
        [](Playback& playback, auto... groups) { playDispatch(playback, {.groups = {groups...}}); });
    addPlainCommand(hooks, RETICLE_VK(vkCmdDispatchBase, "KHR"),
                    "baseGroupX, baseGroupY, baseGroupZ, groupCountX, groupCountY, groupCountZ",
                    [](Playback& playback, uint32_t x, uint32_t y, uint32_t z, auto... groups) {
                        playDispatch(playback, {.groups = {groups...}, .baseGroup = {x, y, z}});
                    });
    addPlainCommand(hooks, RETICLE_VK(vkCmdDispatchIndirect), "buffer, offset",
                    [](Playback& playback, VkBuffer buffer, VkDeviceSize offset) {
                        const BufferSlice groups{buffer, offset, sizeof(VkDispatchIndirectCommand)};
                        playDispatch(playback, {.indirect = playback.use(groups, Usage::Read)});
                    });
}

} // namespace reticle::layer
