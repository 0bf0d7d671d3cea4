// What is remembered of the accesses to memory. An event is one operation of one batch, however often it runs
// between two points of synchronization. A mark is an event and a lane in 32 bits, so shadow memory is small.
#pragma once

#include "debugger/races/detectors.h"

#include <mutex>

namespace reticle {

enum class AccessKind : uint8_t { Read, Write, AtomicRead, AtomicWrite };
constexpr size_t accessKindCount = 4;

constexpr bool isWriting(AccessKind kind) {
    return kind == AccessKind::Write || kind == AccessKind::AtomicWrite;
}

// The event's number times maxLanes, plus the lane. Zero is no access.
using AccessMark = uint32_t;

// The identities of a batch's lanes, as distances from the first. Most batches of a command have the same.
struct BatchRoster {
    using Distances = std::array<LaneIdentity, maxLanes>;
    LaneIdentity first;
    std::shared_ptr<const Distances> distances;

    // It keeps the distances that it had, if they still hold.
    void fill(const ShaderInterface& shader, const CheckedGroup& group, size_t batch, LaneMask lanes);
    LaneIdentity operator[](uint32_t lane) const;
};

struct AccessEvent {
    const Op* op = nullptr;
    uint32_t run = 0;  // Which group of the command.
    uint32_t time = 0; // By that group's clock.
    uint16_t batch = 0;
    AccessKind kind = AccessKind::Read;
    bool isCoherent = false;
    // Of the first time that it ran. Mostly all lanes have the same.
    uint32_t step = 0;
    std::unique_ptr<std::array<uint32_t, maxLanes>> steps;
    BatchRoster roster; // Only where the event outlasts its group.

    uint32_t stepOf(uint32_t lane) const { return steps ? (*steps)[lane] : step; }
};

class AccessLog {
public:
    // Each thread adds to a chunk of its own. These are the marks that are left in it.
    struct Cursor {
        AccessMark next = 0;
        AccessMark end = 0;
    };

    // Gives lane 0's mark. Fails with "too-large" when the marks run out.
    AccessMark add(Cursor& cursor, AccessEvent event);
    const AccessEvent& operator[](AccessMark mark) const { return at(mark); }

    // Marks below it are of no account.
    AccessMark floor() const { return floor_; }
    // For a log with one cursor. False when the numbers start again, so that old marks must be erased.
    bool forgetAll(Cursor& cursor);

private:
    static constexpr uint32_t chunkEvents = 1024;
    static constexpr uint32_t chunkMarks = chunkEvents * maxLanes;
    static constexpr uint32_t mostChunks = UINT32_MAX / chunkMarks;

    AccessEvent& at(AccessMark mark) const {
        return table_[(mark - floor_) / chunkMarks][(mark - floor_) / maxLanes % chunkEvents];
    }

    AccessMark floor_ = maxLanes;
    std::mutex mutex_;
    uint32_t chunksInUse_ = 0;
    std::vector<std::vector<AccessEvent>> chunks_;
    // It never moves, so that other threads can read while one adds.
    std::unique_ptr<AccessEvent*[]> table_ = std::make_unique_for_overwrite<AccessEvent*[]>(mostChunks);
};

} // namespace reticle
