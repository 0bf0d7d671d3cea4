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

void Recording::lendCursor(CallCursor& place) {
    place = *cursor_;
    cursor_ = &place;
}

void Recording::takeCursorBack() {
    ownCursor_ = std::exchange(*cursor_, {});
    cursor_ = &ownCursor_;
}

void Recording::growCalls() {
    const size_t used = cursor_->end - calls_.get();
    const size_t size = 2 * (used + 2 * CallCursor::largestCall);
    auto grown = std::make_unique_for_overwrite<std::byte[]>(size);
    *cursor_ = {std::copy_n(calls_.get(), used, grown.get()), grown.get() + size - CallCursor::largestCall};
    calls_ = std::move(grown);
}

void Recording::clear() {
    arena_.clear();
    cursor_->end = calls_.get();
    isIncomplete = false;
    layoutChanges.clear();
    regions.clear();
    pipelines.clear();
    secondaries.clear();
}

} // namespace reticle::layer
