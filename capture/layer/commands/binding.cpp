// The commands that bind pipelines, descriptors, constants, vertices and indices.
#include "capture/layer/commands/command_hooks.h"

namespace reticle::layer {
namespace {

VkShaderStageFlags stagesOf(VkPipelineBindPoint point) {
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE)
        return VK_SHADER_STAGE_COMPUTE_BIT;
    return point == VK_PIPELINE_BIND_POINT_GRAPHICS ? VK_SHADER_STAGE_ALL_GRAPHICS : 0;
}

void notePipeline(Recording& recording, VkPipelineBindPoint point, VkPipeline pipeline) {
    if (recording.pipelines.empty() || recording.pipelines.back() != pipeline)
        recording.pipelines.push_back(pipeline);
    recording.add([=](Playback& playback) {
        RETICLE_DESCRIBE(playback, pipeline);
        for (BindPoint* bound : playback.bound.pointsOf(stagesOf(point)))
            bound->pipeline = playback.device.pipelines.find(pipeline);
        playback.bound.folded.reset();
    });
}

void playSetBinding(Playback& playback, VkShaderStageFlags stages, uint32_t firstSet,
                    std::span<const VkDescriptorSet> pDescriptorSets,
                    std::span<const uint32_t> pDynamicOffsets) {
    RETICLE_DESCRIBE(playback, firstSet, pDescriptorSets, pDynamicOffsets);
    for (BindPoint* bound : playback.bound.pointsOf(stages))
        bound->bindSets(playback.device, firstSet, pDescriptorSets, pDynamicOffsets);
}

// What most draws bind needs no arrays.
bool writeOneSet(CallWriter writer, VkPipelineBindPoint point, VkPipelineLayout, uint32_t firstSet,
                 uint32_t setCount, const VkDescriptorSet* sets, uint32_t offsetCount,
                 const uint32_t* offsets) {
    if (setCount != 1 || offsetCount > 1)
        return false;
    writer.add([set = *sets, offset = offsetCount != 0 ? *offsets : 0, point, firstSet,
                offsetCount](Playback& playback) {
        playSetBinding(playback, stagesOf(point), firstSet, {&set, 1}, {&offset, offsetCount});
    });
    return true;
}

void noteSetBinding(Recording& recording, VkShaderStageFlags stages, uint32_t firstSet, uint32_t setCount,
                    const VkDescriptorSet* sets, uint32_t offsetCount, const uint32_t* offsets) {
    recording.add([=, sets = recording.keep(sets, setCount), offsets = recording.keep(offsets, offsetCount)](
                      Playback& playback) { playSetBinding(playback, stages, firstSet, sets, offsets); });
}

DescriptorWrite keepWrite(Recording& recording, DescriptorWrite write) {
    const size_t bytes = descriptorInfoBytes(write.type);
    const std::span<std::byte> kept = recording.reserve<std::byte>(write.count * bytes);
    for (uint32_t i = 0; i < write.count; ++i)
        std::memcpy(&kept[i * bytes], write.data + i * write.stride, bytes);
    write.data = kept.data();
    write.stride = bytes;
    return write;
}

void notePush(Recording& recording, VkShaderStageFlags stages, uint32_t set,
              std::span<const DescriptorWrite> writes) {
    recording.add([=](Playback& playback) {
        const size_t descriptorWriteCount = writes.size();
        RETICLE_DESCRIBE(playback, set, descriptorWriteCount);
        for (BindPoint* bound : playback.bound.pointsOf(stages))
            bound->push(set, writes);
    });
}

void notePushedWrites(Recording& recording, VkShaderStageFlags stages, uint32_t set, uint32_t count,
                      const VkWriteDescriptorSet* given) {
    const std::span<DescriptorWrite> writes = recording.reserve<DescriptorWrite>(count);
    for (uint32_t i = 0; i < count; ++i)
        writes[i] = keepWrite(recording, writeOf(given[i]));
    notePush(recording, stages, set, writes);
}

void notePushedTemplate(Recording& recording, VkDescriptorUpdateTemplate handle, VkPipelineLayout,
                        uint32_t set, const void* data) {
    const auto form = recording.device->updateTemplates.require(handle);
    const std::span<DescriptorWrite> writes = recording.reserve<DescriptorWrite>(form->entries.size());
    for (size_t i = 0; i < writes.size(); ++i)
        writes[i] = keepWrite(recording, writeOf(form->entries[i], data));
    notePush(recording, stagesOf(form->bindPoint), set, writes);
}

void playConstants(Playback& playback, VkShaderStageFlags stageFlags, uint32_t offset, uint32_t size,
                   const std::byte* bytes) {
    RETICLE_DESCRIBE(playback, stageFlags, offset, size);
    for (BindPoint* bound : playback.bound.pointsOf(stageFlags)) {
        bound->constants.resize(std::max<size_t>(bound->constants.size(), offset + size));
        std::copy_n(bytes, size, bound->constants.begin() + offset);
    }
}

template <size_t Room>
struct FewConstants {
    VkShaderStageFlags stages;
    uint32_t offset;
    uint32_t size;
    std::array<std::byte, Room> bytes;

    void operator()(Playback& playback) const { playConstants(playback, stages, offset, size, bytes.data()); }
};

// Up to the 128 bytes that every device takes. Two copies of a fixed size, which may overlap, need no call.
template <size_t Room = 128>
bool writeFewConstants(CallWriter writer, VkPipelineLayout layout, VkShaderStageFlags stages, uint32_t offset,
                       uint32_t size, const void* values) {
    constexpr size_t half = Room / 2;
    if constexpr (half > sizeof(uint32_t))
        if (size <= half)
            return writeFewConstants<half>(writer, layout, stages, offset, size, values);
    if (size < half || size > Room)
        return false;
    FewConstants<Room>& call = writer.addBlank<FewConstants<Room>>();
    call.stages = stages;
    call.offset = offset;
    call.size = size;
    std::memcpy(call.bytes.data(), values, half);
    std::memcpy(&call.bytes[size - half], static_cast<const std::byte*>(values) + size - half, half);
    return true;
}

void noteConstants(Recording& recording, VkPipelineLayout, VkShaderStageFlags stages, uint32_t offset,
                   uint32_t size, const void* values) {
    recording.add([=, bytes = recording.keep(static_cast<const std::byte*>(values), size).data()](
                      Playback& playback) { playConstants(playback, stages, offset, size, bytes); });
}

void playVertexBuffers(Playback& playback, uint32_t firstBinding, std::span<const VkBuffer> pBuffers,
                       std::span<const VkDeviceSize> pOffsets, const VkDeviceSize* sizes,
                       const VkDeviceSize* strides) {
    RETICLE_DESCRIBE(playback, firstBinding, pBuffers, pOffsets);
    for (uint32_t i = 0; i < pBuffers.size(); ++i) {
        playback.bound.vertexBuffers[firstBinding + i] = {pBuffers[i], pOffsets[i],
                                                          sizes != nullptr ? sizes[i] : VK_WHOLE_SIZE};
        if (strides != nullptr)
            playback.bound.changeState().strides[firstBinding + i] = static_cast<uint32_t>(strides[i]);
    }
}

bool writeOneVertexBuffer(CallWriter writer, uint32_t first, uint32_t count, const VkBuffer* buffers,
                          const VkDeviceSize* offsets) {
    if (count != 1)
        return false;
    writer.add([buffer = *buffers, offset = *offsets, first](Playback& playback) {
        playVertexBuffers(playback, first, {&buffer, 1}, {&offset, 1}, nullptr, nullptr);
    });
    return true;
}

void noteVertexBuffers(Recording& recording, uint32_t first, uint32_t count, const VkBuffer* buffers,
                       const VkDeviceSize* offsets, const VkDeviceSize* sizes, const VkDeviceSize* strides) {
    recording.add([first, buffers = recording.keep(buffers, count), offsets = recording.keep(offsets, count),
                   sizes = recording.keep(sizes, count).data(),
                   strides = recording.keep(strides, count).data()](Playback& playback) {
        playVertexBuffers(playback, first, buffers, offsets, sizes, strides);
    });
}

void bindIndices(Playback& playback, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
                 VkIndexType type) {
    playback.bound.indices = {buffer, offset, size};
    playback.bound.indexType = type;
}

void addDescriptorCommands(Hooks& hooks) {
    addCommand(
        hooks, RETICLE_VK(vkCmdBindDescriptorSets),
        [](Recording& recording, VkPipelineBindPoint point, VkPipelineLayout, auto... rest) {
            noteSetBinding(recording, stagesOf(point), rest...);
        },
        Calling<writeOneSet>());
    addCommand(hooks, RETICLE_NEWER_VK(vkCmdBindDescriptorSets2, "KHR"),
               [](Recording& recording, const auto* info) {
                   noteSetBinding(recording, info->stageFlags, info->firstSet, info->descriptorSetCount,
                                  info->pDescriptorSets, info->dynamicOffsetCount, info->pDynamicOffsets);
               });
    addCommand(hooks, RETICLE_NEWER_VK(vkCmdPushDescriptorSet, "KHR"),
               [](Recording& recording, VkPipelineBindPoint point, VkPipelineLayout, auto... rest) {
                   notePushedWrites(recording, stagesOf(point), rest...);
               });
    addCommand(hooks, RETICLE_NEWER_VK(vkCmdPushDescriptorSet2, "KHR"),
               [](Recording& recording, const auto* info) {
                   notePushedWrites(recording, info->stageFlags, info->set, info->descriptorWriteCount,
                                    info->pDescriptorWrites);
               });
    addCommand(hooks, RETICLE_NEWER_VK(vkCmdPushDescriptorSetWithTemplate, "KHR"),
               Calling<notePushedTemplate>());
    addCommand(hooks, RETICLE_NEWER_VK(vkCmdPushDescriptorSetWithTemplate2, "KHR"),
               [](Recording& recording, const auto* info) {
                   notePushedTemplate(recording, info->descriptorUpdateTemplate, info->layout, info->set,
                                      info->pData);
               });
}

} // namespace

void addBindingCommands(Hooks& hooks) {
    addCommand(hooks, RETICLE_VK(vkCmdBindPipeline), Calling<notePipeline>());
    addDescriptorCommands(hooks);
    addCommand(hooks, RETICLE_VK(vkCmdPushConstants), Calling<noteConstants>(),
               Calling<writeFewConstants<>>());
    addCommand(
        hooks, RETICLE_NEWER_VK(vkCmdPushConstants2, "KHR"), [](Recording& recording, const auto* info) {
            noteConstants(recording, info->layout, info->stageFlags, info->offset, info->size, info->pValues);
        });
    addCommand(
        hooks, RETICLE_VK(vkCmdBindVertexBuffers),
        [](Recording& recording, auto... given) { noteVertexBuffers(recording, given..., nullptr, nullptr); },
        Calling<writeOneVertexBuffer>());
    addCommand(hooks, RETICLE_VK(vkCmdBindVertexBuffers2, "EXT"), Calling<noteVertexBuffers>());
    addPlainCommand(hooks, RETICLE_VK(vkCmdBindIndexBuffer), "buffer, offset, indexType",
                    [](Playback& playback, VkBuffer buffer, VkDeviceSize offset, VkIndexType type) {
                        bindIndices(playback, buffer, offset, VK_WHOLE_SIZE, type);
                    });
    addPlainCommand(hooks, RETICLE_NEWER_VK(vkCmdBindIndexBuffer2, "KHR"), "buffer, offset, size, indexType",
                    Calling<bindIndices>());
}

} // namespace reticle::layer
