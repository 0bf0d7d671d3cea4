// Finds the resources that lie over one another in memory.
#pragma once

#include "capture/layer/objects/device.h"

namespace reticle::layer {

class MemoryIndex {
public:
    explicit MemoryIndex(const Device& device) : device_(device) {}

    struct Overlaps {
        std::vector<std::shared_ptr<BufferObject>> buffers;
        std::vector<std::shared_ptr<ImageObject>> images;
    };
    // The others that share a byte with it. Some may have been destroyed.
    const Overlaps& overlapsOf(const ResourceObject& resource);

private:
    void refresh();

    const Device& device_;
    std::optional<uint64_t> bindCount_;
    std::map<const MemoryObject*, Overlaps> byMemory_;
    std::unordered_map<uint64_t, Overlaps> byResource_;
};

} // namespace reticle::layer
