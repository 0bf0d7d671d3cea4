// What a warp's access costs beyond its instruction: the 32-byte sectors that it touches and whether a cache
// has them, or the banks of shared memory that it contends for.
#pragma once

#include "debugger/counting/cost_model.h"
#include "interpreter/ops/kernels.h"

namespace reticle {

// The addresses that one atomic operation has reached in a whole command. Those of one cache line take turns.
struct AtomicSpread {
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    uint64_t turns = 0;

    AtomicSpread& operator+=(const AtomicSpread& other);
    Cost contention() const;
};

struct TrafficCounts {
    uint64_t samples = 0;
    uint64_t bytesRead = 0;
    uint64_t bytesWritten = 0;
    uint64_t sharedAccesses = 0;
    uint64_t bankConflicts = 0;
    uint64_t bufferAccesses = 0;
    uint64_t uncoalesced = 0;
    std::map<const Op*, AtomicSpread> atomics;

    TrafficCounts& operator+=(const TrafficCounts& other);
};

// The operations that `charge` takes.
inline bool makesTraffic(Opcode opcode) {
    return opcode == Opcode::LoadMemory || opcode == Opcode::StoreMemory || opcode == Opcode::Atomic ||
           opcode == Opcode::Sample || opcode == Opcode::Gather || opcode == Opcode::ReadTexel ||
           opcode == Opcode::WriteTexel;
}

class MemoryTraffic {
public:
    explicit MemoryTraffic(const Program& program) : sharedSeen_(program.interface.sharedBytes / 4 + 1) {}

    // Empties the cache, so that no result depends on what else the same thread has run.
    void startGroup() { groupStart_ = ++access_; }
    // The whole cost of the operation for those lanes, which are of one warp. It has not run yet.
    Cost charge(const Op& op, const OpOrigin& origin, const Lanes& lanes, LaneMask warp);
    // For both warps of a full batch at once, if it is an access to shared memory with no bank conflict. Each
    // warp that is active then pays for one access.
    bool countsAsPlainShared(const Op& op, const OpOrigin& origin, const Lanes& lanes);

    const TrafficCounts& counts() const { return counts_; }

private:
    struct Sector {
        uint64_t number = 0;
        uint64_t lastAccess = 0;
    };
    struct Touched {
        uint32_t sectors = 0;
        uint32_t misses = 0;
        uint32_t missedLines = 0;

        Cost costOfMisses(uint64_t resourceBytes) const;
    };

    // Tells whether the cache had it, and whether this very access had.
    std::pair<bool, bool> lookUp(uint64_t number);
    void touch(uint64_t sector, Touched& touched);
    Cost chargeShared(const Op& op, uint32_t words, const Lanes& lanes, LaneMask warp);
    Cost chargeBuffer(const Op& op, uint32_t bytes, const Lanes& lanes, LaneMask warp);
    Cost chargeImage(const Op& op, const Lanes& lanes, LaneMask warp);
    void countBytes(const Op& op, uint64_t bytes);

    std::array<Sector, 4096> cache_{};
    std::vector<uint64_t> sharedSeen_; // By word: the last access to it.
    uint64_t access_ = 0;
    uint64_t groupStart_ = 0;
    TrafficCounts counts_;
};

} // namespace reticle
