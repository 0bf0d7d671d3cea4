#include "capture/layer/contents/memory_index.h"

#include <iterator>

namespace reticle::layer {

void MemoryIndex::refresh() {
    if (bindCount_ == device_.bindCount)
        return;
    bindCount_ = device_.bindCount;
    byMemory_.clear();
    byResource_.clear();
    for (const auto& buffer : device_.buffers.all())
        if (buffer->memory)
            byMemory_[buffer->memory.get()].buffers.push_back(buffer);
    for (const auto& image : device_.images.all())
        if (image->memory)
            byMemory_[image->memory.get()].images.push_back(image);
}

const MemoryIndex::Overlaps& MemoryIndex::overlapsOf(const ResourceObject& resource) {
    refresh();
    const auto [entry, isNew] = byResource_.try_emplace(resource.id);
    if (isNew && resource.memory) {
        const auto overlaps = [&](const auto& other) {
            return other->id != resource.id && other->offset < resource.offset + resource.size &&
                   resource.offset < other->offset + other->size;
        };
        const Overlaps& neighbours = byMemory_[resource.memory.get()];
        std::ranges::copy_if(neighbours.buffers, std::back_inserter(entry->second.buffers), overlaps);
        std::ranges::copy_if(neighbours.images, std::back_inserter(entry->second.images), overlaps);
    }
    return entry->second;
}

} // namespace reticle::layer
