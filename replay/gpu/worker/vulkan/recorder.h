// Turns a frame's commands into command buffers in which each command sees all that came before it. It owns
// what those command buffers refer to.
#pragma once

#include "frame/access.h"
#include "replay/gpu/worker/vulkan/command_probe.h"
#include "replay/gpu/worker/vulkan/pipelines.h"

#include <deque>

namespace reticle {

class Recorder {
public:
    Recorder(const VulkanDevice& device, const Frame& frame, const DeviceResources& resources,
             DevicePipelines& pipelines);

    // One for each submission, which keeps a long frame from the system's watchdog. With a pool, its
    // timestamps 0 and 1 are written before and after.
    std::vector<vk::raii::CommandBuffer> record(CommandSpan span, vk::QueryPool timestamps = {});
    std::vector<vk::raii::CommandBuffer> record(CommandSpan span, CommandProbe& probe);
    // By command.
    const std::map<size_t, vk::Pipeline>& pipelinesUsed() const { return pipelinesUsed_; }

private:
    const vk::raii::CommandBuffer& commands() const { return buffers_.back(); }
    void addCommand(size_t command);
    void addProbed(size_t command, CommandProbe& probe);
    void breakPass(const std::function<void()>& between);
    void synchronizeInPass(size_t command);

    // In recorder.cpp.
    void add(const Submit& submit);
    void add(const BeginPass& pass);
    void add(const EndPass& end);
    void add(const Draw& draw);
    void add(const Dispatch& dispatch);
    void add(const ClearAttachment& clear);
    uint32_t setViewports(const Draw& draw);
    void bindGeometry(const Draw& draw);
    void drawIndirect(const IndirectDraws& draws, bool isIndexed);

    // In transfers.cpp.
    void stageWrites();
    void add(const ClearImage& clear);
    void add(const FillBuffer& fill);
    void add(const WriteBuffer& write);
    void add(const CopyBuffer& copy);
    void add(const CopyImage& copy);
    void add(const CopyBufferImage& copy);
    void add(const ResolveImage& resolve);
    void add(const BlitImage& blit);
    void requireImageFeatures(ResourceId image, vk::FormatFeatureFlags features) const;

    const VulkanDevice& device_;
    const Frame& frame_;
    const DeviceResources& resources_;
    DevicePipelines& pipelines_;
    DeviceViews views_;
    DescriptorSets descriptors_;
    std::deque<DevicePass> passes_;
    DeviceBuffer writes_;                       // The bytes of every WriteBuffer.
    std::map<uint64_t, uint64_t> writeOffsets_; // By their blob's identity.
    std::vector<vk::raii::CommandBuffer> buffers_;

    std::map<size_t, vk::Pipeline> pipelinesUsed_;

    size_t current_ = 0;
    bool isInPass_ = false;
    // Since the pass was last entered: how each resource was used, as a set of `PassUse` bits.
    std::map<ResourceId, uint32_t> passUses_;
    ListedArrays passArrays_;
};

} // namespace reticle
