// Counts the steps of a batch's lanes as a Timeline counts those of one, and knows the statement that each
// call is in. A statement goes on after the calls that it makes.
#pragma once

#include "interpreter/program/program.h"
#include "interpreter/run/lanes.h"

namespace reticle {

struct StatementVisit {
    uint64_t step = 0;
    uint64_t hit = 0;      // Which execution of its line, from 1.
    Handle<StopSite> site; // None before the first statement.
};

class StatementClock {
public:
    explicit StatementClock(const Symbols& symbols);

    void restart();
    // Call it at each Stop.
    void arrive(uint32_t site, LaneMask lanes);
    // The latest of all, if that call has none.
    StatementVisit statementOf(Handle<InlinedCall> call, uint32_t lane) const;

private:
    using ByLane = std::array<StatementVisit, maxLanes>;

    const Symbols* symbols_;
    std::vector<uint32_t> depthOfCall_;
    std::vector<uint32_t> lineOfStop_; // Lines are numbered through all files.
    std::vector<std::array<uint64_t, maxLanes>> hits_;
    std::vector<uint8_t> isLineUsed_;
    std::vector<ByLane> atDepth_;
    std::array<uint64_t, maxLanes> steps_{};
};

} // namespace reticle
