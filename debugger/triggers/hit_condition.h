// Which of a breakpoint's hits count, and which hit of the run a step is.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace reticle {

class HitCondition {
public:
    // N, == N, >= N, > N, <= N, < N or % N. An empty text accepts every hit. Fails with "bad-arguments".
    explicit HitCondition(const std::string& text);

    // Hits count from 1.
    bool accepts(uint64_t hit) const { return hit >= first_ && hit <= last_ && hit % every_ == 0; }

private:
    uint64_t first_ = 1;
    uint64_t last_ = UINT64_MAX;
    uint64_t every_ = 1;
};

// The steps at which one breakpoint was hit, from the start of the run. Evenly spaced ones, as a loop gives,
// take no more room than one.
class HitLog {
public:
    // Every step before this one has been looked at.
    uint64_t frontier() const { return frontier_; }
    void advanceTo(uint64_t step);

    // Which hit this step is. One at the frontier or beyond is new, and there must be none between the two.
    uint64_t numberOf(uint64_t step);

private:
    struct Series {
        uint64_t firstStep = 0;
        uint64_t firstHit = 1;
        uint64_t stride = 0;
        uint64_t count = 1;
    };

    void append(uint64_t step);

    std::vector<Series> series_;
    uint64_t frontier_ = 0;
};

} // namespace reticle
