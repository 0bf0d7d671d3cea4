// The faults that were reported during one command, or a part of it.
#pragma once

#include "debugger/checks/detector.h"

namespace reticle {

// As a FaultPlace's origin: no instruction is to blame, and the step is the invocation's last.
constexpr uint32_t noOrigin = UINT32_MAX;

struct FaultTally {
    Fault example; // The earliest.
    std::string message;
    std::vector<uint64_t> invocations; // Their hashes, some perhaps more than once.
    size_t distinct = 0;               // The longer list's length when `settle` last ran.
    std::vector<std::array<uint32_t, 2>> pixels;

    void absorb(FaultTally other);
    void settle();
};

class FaultLog : public FaultSink {
public:
    using Key = std::tuple<Finding::Kind, const Program*, uint32_t>; // The last is the origin.

    explicit FaultLog(bool marksPixels) : marksPixels_(marksPixels) {}

    void report(const Fault& fault, const Describe& describe) override {
        report(fault, describe, fault.place.invocation);
    }
    // The fault of an earlier stage affects another invocation than its own.
    void report(const Fault& fault, const Describe& describe, const LaneIdentity& affected);
    // Leaves the other empty.
    void absorb(FaultLog& other);
    std::map<Key, FaultTally> take() { return std::exchange(tallies_, {}); }

private:
    bool marksPixels_;
    std::map<Key, FaultTally> tallies_;
};

} // namespace reticle
