// What a command buffer has bound and set, as it is played back.
#pragma once

#include "capture/layer/pipelines/pipeline.h"

namespace reticle::layer {

struct BufferSlice {
    VkBuffer buffer = VK_NULL_HANDLE;
    uint64_t offset = 0;
    uint64_t size = VK_WHOLE_SIZE;
};

struct BoundSet {
    std::shared_ptr<DescriptorSetObject> set;
    std::span<const uint32_t> dynamicOffsets;
    bool isPushed = false;
    std::vector<DescriptorWrite> pushes; // They wait for a pipeline to give their layout.
};

struct BindPoint {
    std::shared_ptr<const PipelineObject> pipeline;
    std::map<uint32_t, BoundSet> sets;
    Bytes constants;

    void bindSets(const Device& device, uint32_t first, std::span<const VkDescriptorSet> handles,
                  std::span<const uint32_t> dynamicOffsets);
    void push(uint32_t number, std::span<const DescriptorWrite> writes);
    // The set as the bound pipeline sees it. Its `set` is null if none is bound.
    const BoundSet& setFor(uint32_t number);
};

struct FoldedPipeline {
    PipelineId id;
    PassTargets targets; // That it was folded for.
    std::vector<VkViewport> viewports;
    std::vector<VkRect2D> scissors;
};

struct BoundState {
    BindPoint graphics;
    BindPoint compute;
    std::map<uint32_t, BufferSlice> vertexBuffers;
    BufferSlice indices;
    VkIndexType indexType = VK_INDEX_TYPE_UINT32;
    GraphicsState dynamic;
    std::optional<FoldedPipeline> folded; // Until the pipeline or the dynamic state changes.

    std::vector<BindPoint*> pointsOf(VkShaderStageFlags stages);
    GraphicsState& changeState() {
        folded.reset();
        return dynamic;
    }
};

} // namespace reticle::layer
