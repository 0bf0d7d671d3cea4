#include "capture/layer/commands/recording.h"

namespace reticle::layer {
namespace {

std::vector<CallKind>& callKinds() {
    // Never destroyed, since a capture may be saved while the program exits.
    static auto* const kinds = new std::vector<CallKind>;
    return *kinds;
}

} // namespace

uint16_t enterCallKind(CallKind kind) noexcept {
    callKinds().push_back(kind);
    return callKinds().size() - 1;
}

void RecordedCall::play(Playback& playback) const {
    callKinds()[kind].play(*this, playback);
}

size_t RecordedCall::size() const {
    return callKinds()[kind].size;
}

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

void Recording::growCalls(size_t bytes) {
    const size_t used = callsEnd_ - calls_.get();
    const size_t size = std::max<size_t>(2 * (used + bytes), 1024);
    auto grown = std::make_unique_for_overwrite<std::byte[]>(size);
    callsEnd_ = std::copy_n(calls_.get(), used, grown.get());
    callsLimit_ = grown.get() + size;
    calls_ = std::move(grown);
}

void Recording::clear() {
    arena_.clear();
    callsEnd_ = calls_.get();
    isIncomplete = false;
    layoutChanges.clear();
    regions.clear();
    pipelines.clear();
    secondaries.clear();
}

} // namespace reticle::layer
