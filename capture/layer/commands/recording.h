// What a command buffer holds. Programs record long before anyone asks for a capture, so recording is always
// on and does next to nothing: each call leaves a closure of its arguments in an arena. Handles are looked
// up, and state is followed, only if the closures are played back into a frame.
#pragma once

#include "capture/layer/objects/resources.h"

#include <cstring>
#include <utility>

namespace reticle::layer {

class Playback;
struct Device;
struct HookSite;

// Memory that is taken bit by bit and given back all at once, to be used again.
class Arena {
public:
    void* take(size_t bytes) {
        bytes = (bytes + alignment - 1) & ~(alignment - 1);
        if (bytes > static_cast<size_t>(end_ - free_)) [[unlikely]]
            openChunk(bytes);
        return std::exchange(free_, free_ + bytes);
    }
    void clear();

    static constexpr size_t alignment = 8;

private:
    struct Chunk {
        std::unique_ptr<std::byte[]> bytes;
        size_t size = 0;
    };
    void openChunk(size_t bytes);

    std::byte* free_ = nullptr;
    std::byte* end_ = nullptr;
    std::vector<Chunk> chunks_;
    size_t openedChunks_ = 0;
};

struct RecordedCall {
    const HookSite* site;
    void (*play)(const RecordedCall& call, Playback& playback);
    const RecordedCall* next;
};

class Recording {
public:
    Recording() = default;
    Recording(const Recording&) = delete;

    // `play` takes a Playback. It may hold only values, and spans from keep().
    template <class Play>
    void add(const Play& play) {
        struct Closure : RecordedCall {
            Play body;
        };
        static_assert(std::is_trivially_destructible_v<Play> && alignof(Closure) <= Arena::alignment);
        const auto run = [](const RecordedCall& call, Playback& playback) {
            static_cast<const Closure&>(call).body(playback);
        };
        auto* closure = new (arena_.take(sizeof(Closure))) Closure{{site, run, nullptr}, play};
        *std::exchange(end_, &closure->next) = closure;
    }

    template <class Item>
    std::span<Item> reserve(size_t count) {
        return {static_cast<Item*>(arena_.take(count * sizeof(Item))), count};
    }

    // A copy of the application's array, which is empty if that is null.
    template <class Item>
    std::span<const Item> keep(const Item* items, size_t count) {
        if (items == nullptr || count == 0)
            return {};
        const std::span<Item> kept = reserve<Item>(count);
        // One item is by far the commonest, and its copy needs no call.
        if (count == 1)
            std::memcpy(kept.data(), items, sizeof(Item));
        else
            std::memcpy(kept.data(), items, kept.size_bytes());
        return kept;
    }

    void clear();
    const RecordedCall* firstCall() const { return first_; }

    const Device* device = nullptr;
    const HookSite* site = nullptr; // Of the call that is being recorded.
    bool isIncomplete = false;      // A call could not be recorded.

    // What a submission needs when nothing is being captured. Each includes those of the secondaries.
    std::vector<LayoutChange> layoutChanges;
    std::vector<std::optional<std::string_view>> regions; // As in SubmissionSummary.
    std::vector<VkPipeline> pipelines;
    std::vector<std::shared_ptr<const Recording>> secondaries;

private:
    Arena arena_;
    const RecordedCall* first_ = nullptr;
    const RecordedCall** end_ = &first_;
};

} // namespace reticle::layer
