// Which earlier accesses come before what a group's invocation does now, on any GPU and not only in this run.
//
// Barriers are followed exactly. A hand-off is a memory barrier and an atomic write on one side, and an
// atomic read on the other. Those go by one count for all addresses, and not by a vector of them: no true
// hand-off is missed, but one may be taken to cover an earlier one through another address.
#pragma once

#include "debugger/races/access_log.h"

#include <unordered_map>

namespace reticle {

// Which memory a barrier orders, and for whom.
enum class FenceReach : uint8_t { Shared, GroupResources, DeviceResources };
constexpr size_t fenceReachCount = 3;

// Among the groups that one thread runs.
struct HandOffs {
    // The accesses before that time were released with that stamp.
    struct Release {
        uint32_t before = 0;
        uint64_t stamp = 0;
    };
    uint64_t lastStamp = 0;
    std::unordered_map<uintptr_t, uint64_t> stampAt; // By an atomic's address.
    // By the run, the reach, and whose accesses they are. Both members rise along each list.
    std::unordered_map<uint64_t, std::vector<Release>> releases;
};

class GroupOrder {
public:
    GroupOrder(const Program& program, HandOffs& handOffs, bool strict);

    void restart(uint32_t run, size_t batches);
    uint32_t run() const { return run_; }
    uint32_t now() const { return now_; }
    uint32_t lastBarrier() const { return lastBarrier_; }
    // The clock moves only if something has happened at this time.
    uint32_t timeOfEvent();

    void fence(FenceAction action, size_t batch, LaneMask lanes, bool endsInBarrier);
    // Says whether all earlier accesses to shared memory are now ordered.
    bool passBarrier();
    void acquire(uint32_t invocation, uintptr_t address);
    void release(uint32_t invocation, uintptr_t address);

    // By program order or a barrier.
    bool isInOrder(const AccessEvent& event, uint32_t lane, uint32_t invocation) const;
    bool wasHandedOver(const AccessEvent& event, uint32_t lane, uint32_t invocation) const;
    // Only `strict` minds that a barrier does not order the memory in question.
    bool isBeforeBarrier(const AccessEvent& event) const {
        return event.run == run_ && event.time < lastBarrier_;
    }
    uint32_t subgroupOf(uint32_t invocation) const { return invocation >> subgroupShift_; }

private:
    struct Invocation {
        std::array<uint32_t, fenceReachCount> fenced{};
        uint32_t joinedSubgroup = 0;
        uint64_t acquired = 0;
    };

    void tick();
    // A subgroup can pass on what one of its lanes has read with no barrier.
    uint32_t acquirer(uint32_t invocation) const;

    HandOffs& handOffs_;
    bool strict_;
    bool usesSubgroups_;
    uint32_t subgroupShift_;
    uint32_t run_ = 0;
    uint32_t now_ = 0;
    bool hasEventNow_ = false;
    uint32_t lastBarrier_ = 0;
    uint64_t acquiredByAny_ = 0;
    uint64_t acquiredByAll_ = 0;
    std::array<uint32_t, fenceReachCount> lastFence_{};          // Of any invocation,
    std::array<uint32_t, fenceReachCount> fenceBeforeBarrier_{}; // and as the last barrier found it.
    std::vector<Invocation> invocations_;                        // Empty until one differs from the rest.
    size_t invocationCount_ = 0;
};

} // namespace reticle
