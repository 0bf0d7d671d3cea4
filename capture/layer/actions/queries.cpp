// A replay runs no queries. Results that are copied to a buffer are recorded as the bytes that the device
// wrote.
#include "capture/layer/commands/command_hooks.h"

namespace reticle::layer {
namespace {

void noteQueryPool(Device& device, const VkQueryPoolCreateInfo* info, const VkAllocationCallbacks*,
                   const VkQueryPool* made) {
    auto pool = std::make_shared<QueryPoolObject>();
    if (info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS)
        pool->valuesPerQuery = std::popcount(info->pipelineStatistics);
    if (info->queryType == VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT)
        pool->valuesPerQuery = 2;
    device.queryPools.add(*made, pool);
}

void copyResults(Playback& playback, VkQueryPool pool, uint32_t, uint32_t count, VkBuffer buffer,
                 VkDeviceSize offset, VkDeviceSize stride, VkQueryResultFlags flags) {
    const uint64_t values = playback.device.queryPools.require(pool)->valuesPerQuery +
                            ((flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) != 0 ? 1 : 0);
    const uint64_t bytes = values * ((flags & VK_QUERY_RESULT_64_BIT) != 0 ? 8 : 4);
    if (count != 0 && (stride == bytes || count == 1))
        playback.emitDeviceWrite({buffer, offset, count * bytes}, "query results");
    else
        for (uint32_t i = 0; i < count; ++i)
            playback.emitDeviceWrite({buffer, offset + i * stride, bytes}, "query results");
}

} // namespace

void addQueryCommands(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkCreateQueryPool), Calling<noteQueryPool>());
    hooks.before(RETICLE_VK(vkDestroyQueryPool), Forget<&Device::queryPools>());
    addListedCommand(hooks, RETICLE_VK(vkCmdResetQueryPool), "queryPool, firstQuery, queryCount");
    addListedCommand(hooks, RETICLE_VK(vkCmdBeginQuery), "queryPool, query, flags");
    addListedCommand(hooks, RETICLE_VK(vkCmdEndQuery), "queryPool, query");
    addListedCommand(hooks, RETICLE_VK(vkCmdWriteTimestamp), "pipelineStage, queryPool, query");
    addListedCommand(hooks, RETICLE_VK(vkCmdWriteTimestamp2, "KHR"), "stage, queryPool, query");
    addPlainCommand(hooks, RETICLE_VK(vkCmdCopyQueryPoolResults),
                    "queryPool, firstQuery, queryCount, dstBuffer, dstOffset, stride, flags",
                    Calling<copyResults>());
}

} // namespace reticle::layer
