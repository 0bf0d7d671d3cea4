// Who has come to a barrier, to find one that only part of a workgroup reaches.
#pragma once

#include "debugger/races/detectors.h"

namespace reticle {

class BarrierRoll {
public:
    BarrierRoll(const Program& program, CheckedGroup& group) : program_(program), group_(group) {}

    void restart(size_t batches);
    // The lanes that a batch started with are all that it has been seen with.
    void see(size_t batch, LaneMask lanes) { batches_[batch].started |= lanes; }
    LaneMask started(size_t batch) const { return batches_[batch].started; }
    void arrive(size_t batch, uint32_t block, LaneMask lanes);
    // Reports a group's first barrier that someone misses. False when batches wait at different barriers,
    // after which nothing can be said about their order.
    bool pass();

private:
    struct Attendance {
        LaneMask started = 0;
        LaneMask waiting = 0;
        uint32_t block = 0;
    };

    uint32_t blockToBlame() const;
    void report(uint32_t block);
    std::string describe(uint32_t block) const;

    const Program& program_;
    CheckedGroup& group_;
    std::vector<Attendance> batches_;
    bool hasReported_ = false;
};

} // namespace reticle
