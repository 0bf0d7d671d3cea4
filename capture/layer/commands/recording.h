// What a command buffer holds. Programs record long before anyone asks for a capture, so recording is always
// on and does next to nothing: each call leaves a closure of its arguments in a list. Handles are looked
// up, and state is followed, only if the closures are played back into a frame.
#pragma once

#include "capture/layer/objects/resources.h"

#include <cstring>
#include <utility>

namespace reticle::layer {

class Playback;
struct Device;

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

// How each call starts. It is small because the cost of recording is mostly the memory that it touches.
struct RecordedCall {
    uint16_t kind;
    uint16_t slot; // Of its HookSite.

    void play(Playback& playback) const;
    size_t size() const;
};

// One for each type of closure. They are all entered when the layer is loaded.
struct CallKind {
    void (*play)(const RecordedCall& call, Playback& playback);
    size_t size;
};
uint16_t enterCallKind(CallKind kind) noexcept;

template <class Play>
struct alignas(Arena::alignment) CallClosure : RecordedCall {
    Play body;
};

template <class Play>
inline const uint16_t callKindOf = enterCallKind({[](const RecordedCall& call, Playback& playback) {
                                                      static_cast<const CallClosure<Play>&>(call).body(
                                                          playback);
                                                  },
                                                  sizeof(CallClosure<Play>)});

// Where the next call goes.
struct CallCursor {
    static constexpr size_t largestCall = 256;
    std::byte* end = nullptr;
    std::byte* limit = nullptr; // Any call fits that starts before it.

    bool hasRoom() const { return end < limit; }
};

// Writes one call at a cursor that has room.
struct CallWriter {
    CallCursor& cursor;
    uint16_t slot;

    // `play` takes a Playback. It may hold only values, and spans from Recording::keep().
    template <class Play>
    void add(const Play& play) const {
        new (take<Play>()) CallClosure<Play>{{callKindOf<Play>, slot}, play};
    }

    // The caller fills it in.
    template <class Play>
    Play& addBlank() const {
        auto* const closure = new (take<Play>()) CallClosure<Play>;
        static_cast<RecordedCall&>(*closure) = {callKindOf<Play>, slot};
        return closure->body;
    }

private:
    template <class Play>
    void* take() const {
        using Closure = CallClosure<Play>;
        static_assert(std::is_trivially_copyable_v<Play> && alignof(Closure) == Arena::alignment &&
                      sizeof(Closure) <= CallCursor::largestCall);
        // A frame's calls outgrow the caches, so each store would wait for its line.
        __builtin_prefetch(cursor.end + CallCursor::largestCall, 1);
        return std::exchange(cursor.end, cursor.end + sizeof(Closure));
    }
};

class Recording {
public:
    Recording() = default;
    Recording(const Recording&) = delete;

    CallWriter writer() {
        if (!cursor_->hasRoom()) [[unlikely]]
            growCalls();
        return {*cursor_, slot};
    }
    template <class Play>
    void add(const Play& play) {
        writer().add(play);
    }

    // From the beginning of a command buffer to its end, the cursor lies where the hooks reach it soonest.
    void lendCursor(CallCursor& place);
    void takeCursorBack();

    template <class Item>
    std::span<Item> reserve(size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers.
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
            std::memcpy(kept.data(), items, kept.first(1).size_bytes());
        else
            std::memcpy(kept.data(), items, kept.size_bytes());
        return kept;
    }

    void clear();
    template <class Visit>
    void forEachCall(const Visit& visit) const {
        for (const std::byte* place = calls_.get(); place != cursor_->end;) {
            const auto& call = *reinterpret_cast<const RecordedCall*>(place);
            visit(call);
            place += call.size();
        }
    }

    const Device* device = nullptr;
    uint16_t slot = 0;         // Of the call that is being recorded.
    bool isIncomplete = false; // A call could not be recorded.

    // What a submission needs when nothing is being captured. Each includes those of the secondaries.
    std::vector<LayoutChange> layoutChanges;
    std::vector<std::optional<std::string_view>> regions; // As in SubmissionSummary.
    std::vector<VkPipeline> pipelines;
    std::vector<std::shared_ptr<const Recording>> secondaries;

private:
    void growCalls();

    std::unique_ptr<std::byte[]> calls_;
    CallCursor ownCursor_;
    CallCursor* cursor_ = &ownCursor_;
    Arena arena_;
};

} // namespace reticle::layer
