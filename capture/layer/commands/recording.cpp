#include "capture/layer/commands/recording.h"

namespace reticle::layer {

void Arena::clear() {
    // What the last recording did not need is freed, so that one large frame does not cost memory for ever.
    chunks_.resize(openedChunks_);
    openedChunks_ = 0;
    free_ = end_ = nullptr;
}

void Arena::openChunk(size_t bytes) {
    constexpr size_t smallest = 2048;
    constexpr size_t mostDoublings = 7;
    if (openedChunks_ == chunks_.size())
        chunks_.emplace_back();
    Chunk& chunk = chunks_[openedChunks_];
    if (chunk.size < bytes) {
        const size_t size = std::max(bytes, smallest << std::min(openedChunks_, mostDoublings));
        chunk = {std::make_unique_for_overwrite<std::byte[]>(size), size};
    }
    ++openedChunks_;
    free_ = chunk.bytes.get();
    end_ = free_ + chunk.size;
}

void Recording::clear() {
    arena_.clear();
    first_ = nullptr;
    end_ = &first_;
    isIncomplete = false;
    layoutChanges.clear();
    regions.clear();
    pipelines.clear();
    secondaries.clear();
}

} // namespace reticle::layer
